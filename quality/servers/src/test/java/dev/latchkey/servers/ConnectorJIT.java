package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.jdbc.AclColumns;
import dev.latchkey.jdbc.JdbcConnector;
import dev.latchkey.source.PassReport;
import dev.latchkey.testkit.Sight;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** MySQL's own driver, against MariaDB. */
class ConnectorJIT extends DatabaseServerContract {
    private static final AclColumns READER = AclColumns.none().permitUsers("reader");
    private static final Identity ANN = Identity.user("ann");
    private static final Identity BOB = Identity.user("bob");

    private static MariaDb server;

    ConnectorJIT() {
        super(server.throughConnectorJ(), MariaDbIT.DIALECT);
    }

    @BeforeAll
    static void start(@TempDir Path home) throws Exception {
        // MariaDB otherwise greets as version 5.5.5, to which the driver sends no fractions of a second.
        server = new MariaDb(home, "--version=5.7.0");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource({
        "date, 0000-00-00",
        "date, 2024-00-00",
        "datetime, 0000-00-00 00:00:00",
        "timestamp NULL, 0000-00-00 00:00:00"
    })
    void aZeroDateHoldsUpNoRevocation(String type, String zero) throws SQLException {
        execute(
                "CREATE OR REPLACE TABLE dated (id int PRIMARY KEY, due " + type + ", reader text)",
                "INSERT INTO dated VALUES (1, NULL, 'ann'), (2, NULL, 'ann'), (3, NULL, 'ann')");
        try (Appliance appliance =
                open(rows().query("SELECT * FROM dated", "id").acl(READER).build())) {
            appliance.sources().sync(NAME);
            execute(
                    "SET sql_mode = ''",
                    "UPDATE dated SET due = '" + zero + "' WHERE id = 2",
                    "UPDATE dated SET reader = 'bob' WHERE id > 1");

            PassReport report = appliance.sources().sync(NAME);

            assertThat(report.failure()).isEmpty();
            assertThat(report.rejections()).singleElement().asString().contains("?id=2", "[due]");
            Sight.of(appliance, ANN).seesOnly(BASE + "?id=1");
            Sight.of(appliance, BOB).seesOnly(BASE + "?id=2", BASE + "?id=3");
        }
    }

    /** The driver runs a query to describe it. This one takes the next number of a sequence whenever it runs. */
    @Test
    void onlyAFullPassRunsTheCrawlQuery() throws SQLException {
        execute(
                "CREATE SEQUENCE runs NOCACHE",
                "CREATE TABLE notes (id int PRIMARY KEY, changed int, reader text)",
                "INSERT INTO notes VALUES (1, 1, 'ann')");
        JdbcConnector connector = rows().query("SELECT *, NEXTVAL(runs) AS run FROM notes", "id")
                .incremental("SELECT * FROM notes WHERE changed > ?", "changed")
                .watermarkMovesWithAcl()
                .serveQuery("SELECT * FROM notes WHERE id = ?")
                .acl(READER)
                .build();
        try (Appliance appliance = open(connector)) {
            assertThat(appliance.sources().sync(NAME).failure()).isEmpty();
            assertThat(appliance.sources().sync(NAME).failure()).isEmpty();
            assertThat(connector.currentRow(appliance, BASE + "?id=1", ANN)).isPresent();
        }

        try (Connection connection = server.database().getConnection();
                Statement statement = connection.createStatement();
                ResultSet runs = statement.executeQuery("SELECT NEXTVAL(runs) - 1")) {
            assertThat(runs.next()).isTrue();
            assertThat(runs.getInt(1)).isOne();
        }
    }
}
