package dev.latchkey.servers;

import dev.latchkey.rig.PostgresServer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** A database in PostgreSQL, and another in which its copy is kept. Nothing may be connected while it is copied or replaced. */
record BackedUpDatabase(PostgresServer server, String name) {
    private static final String EMPTY = "template0";

    DataSource dataSource() {
        return PostgresServer.at(server.url().replace("/postgres?", "/" + name + "?"));
    }

    /** Creates it, or empties it. */
    void createEmpty() throws IOException {
        replace(name, EMPTY);
    }

    void backUp() throws IOException {
        replace(name + "_backup", name);
    }

    void restore() throws IOException {
        replace(name, name + "_backup");
    }

    private void replace(String target, String template) throws IOException {
        try (Connection connection = server.database().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("DROP DATABASE IF EXISTS " + target);
            statement.execute("CREATE DATABASE " + target + " TEMPLATE " + template);
        } catch (SQLException e) {
            throw new IOException("The database " + target + " cannot be replaced", e);
        }
    }
}
