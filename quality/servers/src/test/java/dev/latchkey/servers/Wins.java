package dev.latchkey.servers;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/** Simulates a WINS server, which says that every name is at 127.0.0.1. */
final class Wins implements AutoCloseable {
    static final String ADDRESS = "127.0.0.78";
    private static final int HEADER = 12;

    private final DatagramSocket socket = new DatagramSocket(new InetSocketAddress(ADDRESS, 137));

    Wins() throws IOException {
        new Thread(this::serve).start();
    }

    @Override
    public void close() {
        socket.close();
    }

    /** An answer repeats the question's ID, name, type and class, and adds a lifetime, flags and the address (RFC 1002). */
    private void serve() {
        try {
            while (true) {
                DatagramPacket question = new DatagramPacket(new byte[512], 512);
                socket.receive(question);
                ByteBuffer answer = ByteBuffer.allocate(600)
                        .put(question.getData(), 0, 2)
                        .put(new byte[] {(byte) 0x85, (byte) 0x80, 0, 0, 0, 1, 0, 0, 0, 0})
                        .put(question.getData(), HEADER, question.getLength() - HEADER)
                        .put(new byte[] {0, 0, 0, 60, 0, 6, 0, 0, 127, 0, 0, 1});
                socket.send(new DatagramPacket(answer.array(), answer.position(), question.getSocketAddress()));
            }
        } catch (IOException closed) {
            // Its socket was closed.
        }
    }
}
