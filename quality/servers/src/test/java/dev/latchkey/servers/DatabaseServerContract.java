package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.demo.Intranet;
import dev.latchkey.jdbc.AclColumns;
import dev.latchkey.jdbc.JdbcConnector;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.recipes.DatabaseRows;
import dev.latchkey.search.Hit;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Item;
import dev.latchkey.source.PassReport;
import dev.latchkey.testkit.Sight;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the JDBC connector must do on each real server. */
@Timeout(120)
abstract class DatabaseServerContract {

    static final String NAME = "rows";
    static final String BASE = "googledb://db.example.com/rows/";

    /**
     * Where the servers' SQL differs.
     *
     * @param numbers a table whose column {@code seq} counts from 1 to {@code %s}
     */
    record Dialect(String numbers, String binaryType, List<String> timestampTypes, String cutOtherConnections) {}

    private final DataSource database;
    private final Dialect dialect;

    DatabaseServerContract(DataSource database, Dialect dialect) {
        this.database = database;
        this.dialect = dialect;
    }

    @Test
    @Timeout(600)
    void aMillionRowsStreamThroughASmallHeap() throws Exception {
        Set<Class<?>> kinds = new HashSet<>();
        AtomicInteger emitted = new AtomicInteger();

        aMillionRows().traverse(Optional.empty(), change -> {
            kinds.add(change.getClass());
            emitted.incrementAndGet();
        });

        assertThat(emitted).hasValue(1_000_000);
        assertThat(kinds).containsExactly(Item.class);
    }

    /** The padding is more than the sockets hold, so the server still has rows to send when it is cut. */
    @Test
    void aConnectionThatIsCutDeletesNothing() throws SQLException {
        execute("CREATE TABLE cut AS SELECT seq AS id FROM " + dialect.numbers().formatted(1_000));
        JdbcConnector connector = rows().query("SELECT id, REPEAT('x', 50000) AS padding FROM cut", "id")
                .text("id")
                .makePublic()
                .build();
        AtomicInteger emitted = new AtomicInteger();
        try (Appliance appliance = open((checkpoint, out) -> connector.traverse(checkpoint, change -> {
            out.emit(change);
            if (emitted.incrementAndGet() == 1_010) {
                cut();
            }
        }))) {
            assertThat(appliance.sources().sync(NAME).indexed()).isEqualTo(1_000);
            execute("DELETE FROM cut WHERE id = 5");

            PassReport cut = appliance.sources().syncFully(NAME);

            assertThat(cut.failure()).isPresent();
            assertThat(cut.accepted()).isBetween(10L, 998L);
            assertThat(Sight.of(appliance, Identity.anonymous()).urls()).hasSize(1_000);

            assertThat(appliance.sources().sync(NAME).removed()).isOne();
            Sight.of(appliance, Identity.anonymous()).doesNotSee(BASE + "?id=5");
        }
    }

    @Test
    void textIsExtractedFromABlob() throws Exception {
        execute("CREATE TABLE files (id int, mime varchar(80), bytes " + dialect.binaryType() + ")");
        try (Connection connection = database.getConnection();
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO files VALUES (1, 'application/pdf', ?)");
                InputStream pdf = Intranet.class.getResourceAsStream("holidays.pdf")) {
            insert.setBytes(1, pdf.readAllBytes());
            insert.execute();
        }
        try (Appliance appliance = open(rows().query("SELECT * FROM files", "id")
                .content("bytes", "mime")
                .makePublic()
                .build())) {
            assertThat(appliance.sources().sync(NAME).failure()).isEmpty();

            assertThat(appliance.search("parental leave", Identity.anonymous()))
                    .extracting(Hit::title)
                    .containsExactly("Holiday calendar");
        }
    }

    /** A watermark that was shifted by the zone would skip hours of changes, or repeat them. */
    @Test
    void theWatermarkMissesNoTieInAnotherZone() throws SQLException {
        TimeZone original = TimeZone.getDefault();
        try {
            for (String zone : List.of("America/Los_Angeles", "Asia/Tokyo")) {
                TimeZone.setDefault(TimeZone.getTimeZone(zone));
                for (String type : dialect.timestampTypes()) {
                    missesNoTie(type);
                }
            }
        } finally {
            TimeZone.setDefault(original);
        }
    }

    @Test
    void keysOfEachTypeBindBack() throws SQLException {
        execute(
                "CREATE TABLE keyed (a bigint, b varchar(40), c date, d uuid, e decimal(8, 2), f "
                        + dialect.timestampTypes().get(0) + ", reader varchar(9))",
                "INSERT INTO keyed VALUES (7, 'é'' OR ''1''=''1', '2024-02-29', '123e4567-e89b-12d3-a456-426614174000',"
                        + " 1.50, '2024-03-10 02:30:00.123456', 'ann')");
        String byKey = "SELECT reader FROM keyed WHERE a = ? AND b = ? AND c = ? AND d = ? AND e = ? AND f = ?";
        JdbcConnector connector = rows().query("SELECT * FROM keyed", "a", "b", "c", "d", "e", "f")
                .aclQuery(byKey, AclColumns.none().permitUsers("reader"))
                .serveQuery(byKey.replace("reader", "a"))
                .build();
        try (Appliance appliance = open(connector)) {
            assertThat(appliance.sources().sync(NAME).failure()).isEmpty();

            Identity ann = Identity.user("ann");
            List<String> urls = List.copyOf(Sight.of(appliance, ann).urls());
            assertThat(urls).hasSize(1);
            assertThat(connector.currentRow(appliance, urls.get(0), ann).orElseThrow())
                    .containsEntry("a", List.of("7"));
        }
    }

    @Test
    void theRecipeShowsATicketToItsTeam() throws SQLException {
        execute(
                "CREATE TABLE tickets (id int, subject text, body text, status text, changed timestamp)",
                "CREATE TABLE ticket_teams (ticket int, team text)",
                "INSERT INTO tickets VALUES (1, 'Printer', 'It jams', 'open', NOW()), (2, 'Door', 'It jams', 'open', NOW())",
                "INSERT INTO ticket_teams VALUES (1, 'support')");
        try (Appliance appliance = DatabaseRows.add(Appliance.builder().index(LuceneIndex.inMemory()), database)
                .build()) {
            appliance.crawlOnce();

            assertThat(appliance.search(
                            "jams inmeta:status=open", Identity.user("ann").inGroups("support")))
                    .extracting(Hit::title)
                    .containsExactly("Printer");
        }
    }

    /** The padding makes the result larger than the heap, so a driver that held it would fail. */
    JdbcConnector aMillionRows() throws SQLException {
        assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(256L << 20);
        execute("CREATE TABLE IF NOT EXISTS million AS SELECT seq AS id, CONCAT('part p', seq) AS body,"
                + " CONCAT('team', MOD(seq, 100)) AS team FROM "
                + dialect.numbers().formatted(1_000_000));
        return rows().query("SELECT id, body, team, REPEAT('x', 400) AS padding FROM million", "id")
                .text("body")
                .acl(AclColumns.none().permitGroups("team"))
                .build();
    }

    JdbcConnector.Builder rows() throws SQLException {
        return JdbcConnector.builder(database, BASE);
    }

    void execute(String... statements) throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    static Appliance open(Connector connector) {
        return Appliance.builder()
                .index(LuceneIndex.inMemory())
                .connector(NAME, connector)
                .retries(0)
                .build();
    }

    private void missesNoTie(String type) throws SQLException {
        execute(
                "DROP TABLE IF EXISTS ties",
                "CREATE TABLE ties (id int, changed " + type + ")",
                "INSERT INTO ties VALUES (1, '2024-06-01 11:00:00'), (2, '2024-06-01 12:00:00.123456')");
        try (Appliance appliance = open(rows().query("SELECT * FROM ties", "id")
                .incremental("SELECT * FROM ties WHERE changed > ?", "changed")
                .makePublic()
                .build())) {
            assertThat(appliance.sources().sync(NAME).indexed()).isEqualTo(2);
            execute("INSERT INTO ties VALUES (3, '2024-06-01 12:00:00.123456')");

            PassReport report = appliance.sources().sync(NAME);

            assertThat(report.indexed()).as("%s: %s", type, report).isOne();
            assertThat(report.unchanged()).as("%s: %s", type, report).isOne();
        }
    }

    private void cut() {
        try {
            execute(dialect.cutOtherConnections());
        } catch (SQLException e) {
            throw new AssertionError("The connection could not be cut", e);
        }
    }
}
