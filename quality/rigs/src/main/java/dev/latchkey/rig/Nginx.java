package dev.latchkey.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** An installed nginx that serves one folder on loopback, or balances the load of other servers there. */
public record Nginx(Program program, int port, Path accessLog) implements AutoCloseable {
    private static final String BODY_SENT = "200 GET ";

    public static Nginx serve(Path root, Path home) throws IOException, InterruptedException {
        return start(home, "", "root \"%s\";".formatted(root.toRealPath()));
    }

    /** Passes requests to the servers on some ports in turn. It skips one that is down, and uses it as soon as it is back. */
    public static Nginx balance(List<Integer> ports, Path home) throws IOException, InterruptedException {
        String servers = ports.stream()
                .map("server 127.0.0.1:%s max_fails=0;"::formatted)
                .collect(Collectors.joining(" "));
        return start(
                home,
                "upstream servers { %s }".formatted(servers),
                "client_max_body_size 50m; location / { proxy_pass http://servers; proxy_http_version 1.1; }");
    }

    private static Nginx start(Path home, String upstream, String serverDirectives)
            throws IOException, InterruptedException {
        int port = Program.freePort();
        Files.writeString(
                Files.createDirectories(home).resolve("nginx.conf"), """
                daemon off;
                master_process off;
                pid nginx.pid;
                events {}
                http {
                  types { text/html html; text/css css; image/svg+xml svg; }
                  log_format brief '$status $request_method $request_uri';
                  access_log access.log brief;
                  sendfile on;
                  tcp_nopush on;
                  keepalive_requests 1000000;
                  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
                  uwsgi_temp_path tmp; scgi_temp_path tmp;
                  %s
                  server { listen 127.0.0.1:%s; %s }
                }
                """.formatted(upstream, port, serverDirectives));
        Program nginx = new Shell(home).serve(port, "nginx", "-e", "stderr", "-p", home.toString(), "-c", "nginx.conf");
        return new Nginx(nginx, port, home.resolve("access.log"));
    }

    public String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    /** Each as {@code status method path}. */
    public List<String> requests() throws IOException {
        return Files.readAllLines(accessLog);
    }

    /** The paths whose bodies it has sent, as often as it did, in alphabetical order. */
    public List<String> bodiesSent() throws IOException {
        return requests().stream()
                .filter(request -> request.startsWith(BODY_SENT))
                .map(request -> request.substring(BODY_SENT.length()))
                .sorted()
                .toList();
    }

    @Override
    public void close() {
        program.close();
    }
}
