package dev.latchkey.servers;

import dev.latchkey.rig.Program;
import dev.latchkey.rig.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.mariadb.jdbc.MariaDbDataSource;

/** Debian's MariaDB on loopback, with an empty database. */
final class MariaDb implements AutoCloseable {
    private final int port = Program.freePort();
    private final Program server;

    MariaDb(Path home) throws IOException, InterruptedException {
        Shell shell = new Shell(home);
        String account = "--user=" + System.getProperty("user.name");
        String data = "--datadir=" + home.resolve("data");
        Path setUp = Files.writeString(home.resolve("set-up.sql"), """
                CREATE DATABASE example CHARACTER SET utf8mb4;
                CREATE USER example@'127.0.0.1' IDENTIFIED BY 'example';
                GRANT ALL ON example.* TO example@'127.0.0.1';
                """);
        shell.run("mariadb-install-db", "--no-defaults", account, data, "--skip-test-db", "--skip-name-resolve");
        this.server = shell.serve(
                port,
                "mariadbd",
                "--no-defaults",
                account,
                data,
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=" + home.resolve("socket"),
                "--skip-name-resolve",
                "--innodb-flush-log-at-trx-commit=0",
                "--init-file=" + setUp);
    }

    DataSource database() throws SQLException {
        return new MariaDbDataSource(
                "jdbc:mariadb://127.0.0.1:" + port + "/example?sslMode=disable&user=example&password=example");
    }

    @Override
    public void close() {
        server.close();
    }
}
