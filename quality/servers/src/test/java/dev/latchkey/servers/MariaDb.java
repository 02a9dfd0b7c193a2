package dev.latchkey.servers;

import com.mysql.cj.jdbc.MysqlDataSource;
import dev.latchkey.rig.Program;
import dev.latchkey.rig.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.mariadb.jdbc.MariaDbDataSource;

/** Debian's MariaDB on loopback, with an empty database. */
final class MariaDb implements AutoCloseable {
    private final int port = Program.freePort();
    private final Program server;

    MariaDb(Path home, String... options) throws IOException, InterruptedException {
        Shell shell = new Shell(home);
        String account = "--user=" + System.getProperty("user.name");
        String data = "--datadir=" + home.resolve("data");
        Path setUp = Files.writeString(home.resolve("set-up.sql"), """
                CREATE DATABASE example CHARACTER SET utf8mb4;
                CREATE USER example@'127.0.0.1' IDENTIFIED BY 'example';
                GRANT ALL ON example.* TO example@'127.0.0.1';
                """);
        shell.run("mariadb-install-db", "--no-defaults", account, data, "--skip-test-db", "--skip-name-resolve");
        Stream<String> command = Stream.of(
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
        this.server =
                shell.serve(port, Stream.concat(command, Stream.of(options)).toArray(String[]::new));
    }

    DataSource database() throws SQLException {
        return new MariaDbDataSource(
                "jdbc:mariadb://127.0.0.1:" + port + "/example?sslMode=disable&user=example&password=example");
    }

    /** The same database through MySQL's driver, Connector/J. */
    DataSource throughConnectorJ() {
        MysqlDataSource source = new MysqlDataSource();
        source.setUrl("jdbc:mysql://127.0.0.1:" + port + "/example?sslMode=DISABLED&user=example&password=example");
        return source;
    }

    @Override
    public void close() {
        server.close();
    }
}
