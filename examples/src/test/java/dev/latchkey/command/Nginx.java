package dev.latchkey.command;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** An installed nginx that serves one folder on loopback, and logs each request as {@code status path}. */
final class Nginx implements AutoCloseable {
    private final Path home;
    private final int port;
    private final Process process;

    Nginx(Path root, Path home) throws IOException, InterruptedException {
        this.home = Files.createDirectories(home);
        try (ServerSocket free = new ServerSocket()) {
            free.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            this.port = free.getLocalPort();
        }
        Files.writeString(home.resolve("nginx.conf"), """
                daemon off;
                master_process off;
                pid nginx.pid;
                events {}
                http {
                  types { text/html html; text/css css; image/svg+xml svg; }
                  log_format brief '$status $request_uri';
                  access_log access.log brief;
                  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
                  uwsgi_temp_path tmp; scgi_temp_path tmp;
                  server { listen 127.0.0.1:%d; root "%s"; }
                }
                """.formatted(port, root.toRealPath()));
        this.process =
                new ProcessBuilder("nginx", "-e", "error.log", "-p", home.toString(), "-c", "nginx.conf").start();
        while (!isListening()) {
            if (process.waitFor(20, TimeUnit.MILLISECONDS)) {
                throw new IOException("nginx did not start: " + Files.readString(home.resolve("error.log")));
            }
        }
    }

    String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    List<String> requests() throws IOException {
        return Files.readAllLines(home.resolve("access.log"));
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    private boolean isListening() {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
