package dev.latchkey.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.source.Connector;
import dev.latchkey.source.PassReport;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PassesTest extends InEachMode {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            BIGINT                   | 9                               | 100
            DATE                     | DATE '2024-01-01'               | DATE '2024-06-01'
            TIMESTAMP(9)             | TIMESTAMP '2024-06-01 11:00:00' | TIMESTAMP '2024-06-01 12:00:00.123456789'
            TIMESTAMP WITH TIME ZONE | '2024-06-01 13:00:00+09:00'     | '2024-06-01 12:00:00-08:00'
            """)
    void aRowThatTiesWithTheWatermarkIsNotMissed(String type, String earlier, String latest) throws SQLException {
        database.run("CREATE TABLE notes (id INT, changed " + type + ")");
        database.run("INSERT INTO notes VALUES (1, " + latest + "), (2, " + earlier + "), (3, NULL)");
        index(incrementally());
        database.run("INSERT INTO notes VALUES (4, " + latest + ")");

        PassReport report = sync();

        assertThat(report.accepted()).as("the two rows that tie").isEqualTo(2);
        latchkey.visitor().seesOnly(url(1), url(2), url(3), url(4));
    }

    /** H2, like Oracle, reads a bound time that has no zone in the zone of the session. */
    @ParameterizedTest
    @ValueSource(strings = {"America/Los_Angeles", "Asia/Tokyo"})
    void aWatermarkWithAZoneIsNotShiftedByTheZoneOfTheSession(String zone) throws SQLException {
        database.source().setURL(database.source().getURL() + ";TIME ZONE=" + zone);
        database.run("CREATE TABLE notes (id INT, changed TIMESTAMP WITH TIME ZONE)");
        database.run("INSERT INTO notes VALUES (1, '2024-06-01 11:00:00Z'), (2, '2024-06-01 12:00:00Z')");
        index(incrementally());
        database.run("INSERT INTO notes VALUES (3, '2024-06-01 12:30:00Z')");

        assertThat(sync().accepted())
                .as("the new row, and the one at the watermark")
                .isEqualTo(2);
        latchkey.visitor().seesOnly(url(1), url(2), url(3));
    }

    @Test
    void oraclesTypesWithAZoneAreBoundAsTheStandardOne() {
        assertThat(List.of(
                        ColumnType.of(-101, "TIMESTAMP WITH TIME ZONE"),
                        ColumnType.of(-102, "TIMESTAMP WITH LOCAL TIME ZONE")))
                .containsOnly(ColumnType.of(Types.TIMESTAMP_WITH_TIMEZONE, "TIMESTAMP WITH TIME ZONE"))
                .doesNotContain(ColumnType.TIMESTAMP);
    }

    @Test
    void aWatermarkOfAnotherTypeThanItsColumnStartsAFullPass() throws SQLException {
        database.run("CREATE TABLE notes (id INT, changed TIMESTAMP)");
        database.run("INSERT INTO notes VALUES (1, '2024-06-01 12:00:00')");
        index(incrementally());
        database.run("ALTER TABLE notes ALTER COLUMN changed TIMESTAMP WITH TIME ZONE");
        database.run("INSERT INTO notes VALUES (2, '2024-01-01 12:00:00Z')");

        sync();

        latchkey.visitor().seesOnly(url(1), url(2));
        assertThat(sync().accepted()).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"DATE", "TIMESTAMP", "TIMESTAMP WITH TIME ZONE"})
    void aRowDatedInTheFutureHidesNoChange(String type) throws SQLException {
        database.run("CREATE TABLE notes (id INT, changed " + type + ")");
        database.run("INSERT INTO notes VALUES (1, '2024-01-01'), (2, '9999-12-31')");
        index(incrementally());

        database.run("INSERT INTO notes VALUES (3, '2024-06-01')");
        sync();

        latchkey.visitor().seesOnly(url(1), url(2), url(3));
    }

    @Test
    void aLateCommitWithinTheOverlapIsFound() throws SQLException {
        database.run("CREATE TABLE notes (id INT, changed TIMESTAMP)");
        database.run("INSERT INTO notes VALUES (1, '2024-06-01 12:00:00')");
        index(incrementally().overlap(Duration.ofMinutes(10)));
        database.run("INSERT INTO notes VALUES (2, '2024-06-01 11:51:00'), (3, '2024-06-01 11:49:00')");

        sync();

        latchkey.visitor().seesOnly(url(1), url(2));
    }

    @Test
    void theActionColumnDeletesAndTheLaterChangeWins() throws SQLException {
        database.run("CREATE TABLE notes (id INT, changed INT)");
        database.run("CREATE TABLE journal (id INT, changed INT, verb VARCHAR(9))");
        database.run("INSERT INTO notes VALUES (1, 1), (2, 2)");
        index(incrementally()
                .incremental("SELECT * FROM journal WHERE changed > ? ORDER BY changed", "changed")
                .action("verb"));
        database.run("INSERT INTO journal VALUES (1, 3, 'DELETE '), (2, 4, 'delete'), (2, 5, 'add'), (3, 6, NULL)");

        sync();

        latchkey.visitor().seesOnly(url(2), url(3));
    }

    @Test
    void onlyAFullPassDeletesByAbsence() throws SQLException {
        database.run("CREATE TABLE notes (id INT, changed INT)");
        database.run("INSERT INTO notes VALUES (1, 1), (2, 2)");
        index(incrementally());
        database.run("DELETE FROM notes WHERE id = 1");

        sync();
        latchkey.visitor().seesOnly(url(1), url(2));

        syncFully();
        latchkey.visitor().seesOnly(url(2));
    }

    @Test
    void aFullPassThatFailsHalfWayDeletesNothing() throws SQLException {
        database.source().setURL(database.source().getURL() + ";LAZY_QUERY_EXECUTION=TRUE");
        database.run("CREATE TABLE notes (id INT PRIMARY KEY, divisor INT)");
        database.run("INSERT INTO notes VALUES (1, 1), (2, 1), (3, 1), (4, 1)");
        index(database.connector()
                .query("SELECT id, 1 / divisor AS part FROM notes", "id")
                .makePublic());
        database.run("DELETE FROM notes WHERE id = 1");
        database.run("UPDATE notes SET divisor = 0 WHERE id = 4");

        PassReport failed = latchkey.appliance().sources().syncFully(NAME);

        assertThat(failed.failure()).isPresent();
        assertThat(failed.accepted()).isPositive();
        latchkey.visitor().seesOnly(url(1), url(2), url(3), url(4));

        database.run("UPDATE notes SET divisor = 1");
        sync();
        latchkey.visitor().seesOnly(url(2), url(3), url(4));
    }

    @Test
    void aCheckpointHoldsOnlyForTheSameSetUp() throws SQLException {
        database.run("CREATE TABLE notes (id INT, changed INT, reader VARCHAR(9))");
        database.run("INSERT INTO notes VALUES (1, 1, 'ann'), (2, 9, 'ann')");
        List<Connector> current = new ArrayList<>(List.of(incrementally().build()));
        latchkey.open(builder ->
                builder.connector(NAME, (checkpoint, out) -> current.get(0).traverse(checkpoint, out)));
        sync();

        current.set(0, incrementally().build());
        assertThat(sync().accepted()).isOne();

        current.set(
                0,
                notes().watermarkMovesWithAcl()
                        .acl(AclColumns.none().permitUsers("reader"))
                        .build());
        sync();
        latchkey.visitor().seesNothing();
        latchkey.user("ann").seesOnly(url(1), url(2));
    }

    private JdbcConnector.Builder incrementally() {
        return notes().makePublic();
    }

    private JdbcConnector.Builder notes() {
        return database.connector()
                .query("SELECT * FROM notes", "id")
                .incremental("SELECT * FROM notes WHERE changed > ?", "changed");
    }
}
