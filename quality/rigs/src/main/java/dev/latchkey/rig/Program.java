package dev.latchkey.rig;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Another process, whose output goes to a file. Closing it ends it. */
public record Program(Process process, Path log) implements AutoCloseable {
    private static final int MOST_TRIES = 6_000;
    private static final int PAUSE_MILLIS = 20;

    /** Browsers refuse some ports below it. */
    private static final int LOWEST_PORT = 11_000;

    private static final int LOWEST_EPHEMERAL_PORT = 32_768;

    /** A cold JVM that can look up no host, so that no link leads it off this machine. */
    public static Program java(Path folder, String heap, String classPath, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                "-Djdk.net.hosts.file=" + loopbackHosts(folder),
                "-cp",
                classPath));
        command.addAll(List.of(arguments));
        return new Shell(folder).start(command.toArray(String[]::new));
    }

    /** Writes a file for {@code jdk.net.hosts.file} that knows only this machine. */
    public static Path loopbackHosts(Path folder) throws IOException {
        String ownName = Files.readString(Path.of("/proc/sys/kernel/hostname"));
        return Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost " + ownName);
    }

    /**
     * A port below those that the system hands out by itself. One of those could go to another program while a server starts or
     * restarts.
     */
    public static int freePort() throws IOException {
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            int port = ThreadLocalRandom.current().nextInt(LOWEST_PORT, LOWEST_EPHEMERAL_PORT);
            if (canBind(port)) {
                return port;
            }
        }
        throw new IOException("No port from " + LOWEST_PORT + " to " + LOWEST_EPHEMERAL_PORT + " is free");
    }

    private static boolean canBind(int port) throws IOException {
        try (ServerSocket ignored = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return true;
        } catch (BindException taken) {
            return false;
        }
    }

    /** Waits for its end, and returns what it wrote. */
    public String output() throws IOException, InterruptedException {
        if (process.waitFor() != 0) {
            throw new IOException("A program failed: " + Files.readString(log));
        }
        return Files.readString(log);
    }

    /** Waits until it listens on a port, and ends it if it never does. */
    public Program listeningOn(String host, int port) throws IOException, InterruptedException {
        for (int tries = 0; !isListening(host, port); tries++) {
            if (tries == MOST_TRIES || process.waitFor(PAUSE_MILLIS, TimeUnit.MILLISECONDS)) {
                close();
                throw new IOException("The server for port " + port + " did not start: " + Files.readString(log));
            }
        }
        return this;
    }

    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroy();
        children.forEach(ProcessHandle::destroy);
        process.onExit().join();
        children.forEach(Program::kill);
    }

    /** Kills a process and all that it has started, so that none of them writes any more. */
    static void kill(ProcessHandle process) {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    static boolean isListening(String host, int port) {
        try (Socket ignored = new Socket(host, port)) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
