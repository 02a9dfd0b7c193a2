package dev.latchkey.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.UUID;
import org.h2.jdbcx.JdbcDataSource;

/** An H2 database in memory, which lasts until it is closed. */
final class TestDatabase implements AutoCloseable {
    static final String BASE = "googledb://db.example.com/staff/";

    private final JdbcDataSource source = new JdbcDataSource();
    private final Connection connection;

    TestDatabase(String mode) throws SQLException {
        source.setURL("jdbc:h2:mem:" + UUID.randomUUID() + ";MODE=" + mode);
        connection = source.getConnection();
    }

    JdbcDataSource source() {
        return source;
    }

    JdbcConnector.Builder connector() {
        return JdbcConnector.builder(source, BASE);
    }

    void run(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < values.length; index++) {
                statement.setObject(index + 1, values[index]);
            }
            statement.execute();
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
