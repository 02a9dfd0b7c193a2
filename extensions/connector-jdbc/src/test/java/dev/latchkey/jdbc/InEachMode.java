package dev.latchkey.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Identity;
import dev.latchkey.search.Hit;
import dev.latchkey.source.PassReport;
import dev.latchkey.testkit.LatchkeyExtension;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a class's tests with an appliance, on an empty database in each of H2's modes. */
@ParameterizedClass
@ValueSource(strings = {"Regular", "DB2", "Oracle", "MSSQLServer"})
abstract class InEachMode {
    static final String NAME = "staff";

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    @Parameter
    String mode;

    TestDatabase database;

    @BeforeEach
    void createDatabase() throws SQLException {
        database = new TestDatabase(mode);
    }

    @AfterEach
    void dropDatabase() {
        database.close();
    }

    static String url(int id) {
        return TestDatabase.BASE + "?id=" + id;
    }

    JdbcConnector open(JdbcConnector.Builder builder) {
        JdbcConnector connector = builder.build();
        latchkey.open(appliance -> appliance.connector(NAME, connector).retries(0));
        return connector;
    }

    /** Opens an appliance, and makes a first pass that must be whole. */
    JdbcConnector index(JdbcConnector.Builder builder) {
        JdbcConnector connector = open(builder);
        sync();
        return connector;
    }

    PassReport sync() {
        return whole(latchkey.appliance().sources().sync(NAME));
    }

    PassReport syncFully() {
        return whole(latchkey.appliance().sources().syncFully(NAME));
    }

    List<Hit> hits(String query) {
        return latchkey.appliance().search(query, Identity.anonymous()).hits();
    }

    private static PassReport whole(PassReport report) {
        assertThat(report.failure()).isEmpty();
        assertThat(report.rejections()).isEmpty();
        return report;
    }
}
