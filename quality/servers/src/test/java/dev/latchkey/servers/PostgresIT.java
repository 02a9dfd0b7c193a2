package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.jdbc.AclColumns;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.rig.PostgresServer;
import dev.latchkey.source.PassReport;
import dev.latchkey.testkit.Sight;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class PostgresIT extends DatabaseServerContract {
    private static final Dialect DIALECT = new Dialect(
            "generate_series(1, %s) AS seq",
            "bytea",
            List.of("timestamp", "timestamptz"),
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity"
                    + " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()");

    static PostgresServer server;

    PostgresIT() {
        super(server.database(), DIALECT);
    }

    @BeforeAll
    static void start() throws Exception {
        server = PostgresServer.start();
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    /** On one server only, as the time goes into the index, which is the same for all. */
    @Test
    @Timeout(1_200)
    void aMillionRowsAreIndexedInASmallHeap(@TempDir Path folder) throws SQLException {
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.open(folder))
                .connector(NAME, aMillionRows())
                .retries(0)
                .build()) {
            PassReport report = appliance.sources().sync(NAME);

            assertThat(report.failure()).isEmpty();
            assertThat(report.indexed()).isEqualTo(1_000_000);
            Sight.of(appliance, Identity.user("ann").inGroups("team99"))
                    .searching("p999999 OR p999998")
                    .seesOnly(BASE + "?id=999999");
        }
    }

    @Test
    void anArrayNamesTheReaders() throws SQLException {
        execute(
                "CREATE TABLE arrays (id int, readers text[])",
                "INSERT INTO arrays VALUES (1, '{ann,bob}'), (2, '{}')");
        try (Appliance appliance = open(rows().query("SELECT * FROM arrays", "id")
                .acl(AclColumns.none().permitUsers("readers"))
                .build())) {
            assertThat(appliance.sources().sync(NAME).indexed()).isEqualTo(2);

            Sight.of(appliance, Identity.user("bob")).seesOnly(BASE + "?id=1");
        }
    }
}
