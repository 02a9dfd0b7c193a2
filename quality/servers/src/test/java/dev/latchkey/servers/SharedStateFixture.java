package dev.latchkey.servers;

import dev.latchkey.postgres.PostgresState;
import dev.latchkey.rig.PostgresServer;
import dev.latchkey.state.CrawlState;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;

/** PostgreSQL, with a schema for each test. */
@Timeout(60)
abstract class SharedStateFixture {
    static PostgresServer postgres;

    final String schema = "s" + UUID.randomUUID().toString().replace("-", "");
    final ExecutorService threads = Executors.newCachedThreadPool();

    @BeforeAll
    static void startPostgres() throws Exception {
        postgres = PostgresServer.start();
    }

    @AfterAll
    static void stopPostgres() throws IOException {
        postgres.close();
    }

    @AfterEach
    void endThreads() {
        threads.shutdownNow();
    }

    public CrawlState newState() throws IOException {
        return PostgresState.builder().schema(schema).open(postgres.database());
    }

    /** Does to the open states what the others do to one that has been silent for too long. */
    void endAllLeases() throws SQLException {
        execute("DELETE FROM " + schema + ".process");
    }

    static void execute(String sql) throws SQLException {
        try (Connection connection = postgres.database().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
