package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.index.SearchIndex;
import dev.latchkey.postgres.PostgresState;
import dev.latchkey.rig.OpenSearchNode;
import dev.latchkey.rig.PostgresServer;
import dev.latchkey.state.CrawlState;
import dev.latchkey.upgrade.UpgradeContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A PostgreSQL schema and an OpenSearch index that the first release wrote together, loaded into real servers. */
class SharedUpgradeIT extends UpgradeContract {
    private static final Path FIXTURE = Path.of("src/test/resources/format-1");

    private static PostgresServer postgres;
    private static OpenSearchNode node;

    private final RemoteIndex remote = new RemoteIndex(node);

    @BeforeAll
    static void startServers(@TempDir Path home) throws Exception {
        postgres = PostgresServer.start();
        node = OpenSearchNode.start(home);
    }

    @AfterAll
    static void stopServers() throws IOException {
        try (OpenSearchNode ignored = node) {
            postgres.close();
        }
    }

    @BeforeEach
    void loadFixture() throws Exception {
        execute("DROP SCHEMA IF EXISTS latchkey CASCADE");
        execute(Files.readString(FIXTURE.resolve("state.sql")));
        remote.send("PUT", "", Files.readAllBytes(FIXTURE.resolve("index.json")));
        remote.send("POST", "/_bulk?refresh=true", Files.readAllBytes(FIXTURE.resolve("records.ndjson")));
    }

    @Override
    protected SearchIndex openIndex() {
        return remote.open();
    }

    @Override
    protected CrawlState openState() throws IOException {
        return PostgresState.open(postgres.database());
    }

    @Test
    void migrationIsRefusedUntilTheLastProcessOfTheEarlierReleaseHasExpired() throws Exception {
        execute("INSERT INTO latchkey.process VALUES ('earlier', '', now() + interval '1 hour')");

        assertThatIOException().isThrownBy(this::openState).withMessageContaining("earlier release");
        assertThat(select("SELECT version FROM latchkey.format")).isEqualTo("1");

        execute("UPDATE latchkey.process SET expiry = now()");
        openState().close();
        assertThat(select("SELECT version FROM latchkey.format")).isEqualTo("2");
    }

    @Test
    void migrationThatFailsNearItsEndLeavesFormat1AsItWas() throws Exception {
        String entries = "SELECT string_agg(CAST(entry AS TEXT), '' ORDER BY name, kind) FROM latchkey.entry";
        String before = select(entries);
        execute("CREATE VIEW latchkey.obstacle AS SELECT * FROM latchkey.stamp");

        assertThatIOException().isThrownBy(this::openState).withMessageContaining("cannot drop table stamp");

        assertThat(select(entries)).isEqualTo(before);
        execute("DROP VIEW latchkey.obstacle");
        openState().close();
    }

    @Test
    void migratedSchemaHasTheColumnsAndIndexesOfANewOne() throws Exception {
        openState().close();
        PostgresState.builder().schema("fresh").open(postgres.database()).close();

        assertThat(shapeOf("latchkey")).isEqualTo(shapeOf("fresh"));
    }

    private static String shapeOf(String schema) throws SQLException {
        return select("""
                SELECT string_agg(line, chr(10) ORDER BY line) FROM (
                  SELECT concat_ws(' ', table_name, ordinal_position, column_name, data_type, is_nullable, collation_name) AS line
                  FROM information_schema.columns WHERE table_schema = '%1$s'
                  UNION ALL SELECT replace(indexdef, '%1$s.', '') FROM pg_indexes WHERE schemaname = '%1$s') AS lines
                """.formatted(schema));
    }

    private static String select(String sql) throws SQLException {
        try (Connection connection = postgres.database().getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            row.next();
            return row.getString(1);
        }
    }

    private static void execute(String sql) throws SQLException {
        try (Connection connection = postgres.database().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
