package dev.latchkey.http.spi;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;

/** Makes plain {@link CountingSocket}s. OkHttp asks only for unconnected ones. */
final class CountingSocketFactory extends SocketFactory {
    @Override
    public Socket createSocket() {
        return new PlainSocket();
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }

    private static final class PlainSocket extends Socket implements CountingSocket {
        private final SocketInput input = new SocketInput();

        @Override
        public InputStream getInputStream() throws IOException {
            return input.wrap(super.getInputStream());
        }

        @Override
        public SocketInput input() {
            return input;
        }
    }
}
