package dev.latchkey.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.commons.io.file.PathUtils;
import org.postgresql.ds.PGSimpleDataSource;

/** Debian's PostgreSQL on loopback, with a new database that is deleted when it is closed. */
public final class PostgresServer implements AutoCloseable {
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    private final Path home;
    private final int port;
    private final String password = UUID.randomUUID().toString();

    private PostgresServer(Path home, int port) {
        this.home = home;
        this.port = port;
    }

    /** Its folder is not a caller's, which the account {@code postgres} might not be allowed to enter. */
    public static PostgresServer start() throws IOException, InterruptedException {
        Path home = Files.createTempDirectory("latchkey-postgres");
        PostgresServer server = new PostgresServer(home, Program.freePort());
        Files.writeString(home.resolve("password"), server.password);
        if (IS_ROOT) {
            new Shell(home).run("chown", "-R", "postgres", ".");
        }
        server.run(
                "initdb",
                "--username=latchkey",
                "--pwfile=password",
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--no-locale",
                "--no-sync");
        server.restart();
        return server;
    }

    public static DataSource at(String url) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(url);
        return source;
    }

    /** With the user and the password. */
    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=latchkey&password=" + password;
    }

    public DataSource database() {
        return at(url());
    }

    /** Ends it as a crash would, with no checkpoint. */
    public void kill() throws IOException, InterruptedException {
        run("pg_ctl", "stop", "--wait", "--mode=immediate");
    }

    /** Starts it after a {@link #kill}, and returns when it answers. */
    public void restart() throws IOException, InterruptedException {
        run(
                "pg_ctl",
                "start",
                "--wait",
                "--log=log",
                "--options=-p " + port + " -c listen_addresses=127.0.0.1 -c unix_socket_directories=");
    }

    @Override
    public void close() throws IOException {
        try {
            kill();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            PathUtils.deleteDirectory(home);
        }
    }

    /** PostgreSQL does not run as root. */
    private void run(String program, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(IS_ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
        try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
            command.add(versions.max(Path::compareTo).orElseThrow() + "/bin/" + program);
        }
        command.addAll(List.of(arguments));
        command.add("--pgdata=data");
        new Shell(home).run(command.toArray(String[]::new));
    }
}
