package dev.latchkey.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Identity;
import dev.latchkey.source.PassReport;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A value that cannot be read holds up no revocation, in its own row or in a later one. */
class BadValuesTest extends InEachMode {
    private static final String NAN = "CAST('NaN' AS DECFLOAT)";
    private static final AclColumns READER = AclColumns.none().permitUsers("reader");

    @BeforeEach
    void createTable() throws SQLException {
        database.run("CREATE TABLE notes (amount DECFLOAT, id DECFLOAT, reader VARCHAR(9), denied VARCHAR(9))");
        database.run("INSERT INTO notes VALUES (1, 1, 'ann', NULL), (2, 2, 'ann', NULL), (3, 3, 'ann', NULL)");
    }

    @Test
    void aRowIsIndexedWithoutTheValueUnderItsPresentAcl() throws SQLException {
        index(notes().acl(READER));

        syncAfterHandingOverAnd("amount = " + NAN, url(2), "[amount]");

        latchkey.user("ann").seesOnly(url(1));
        latchkey.user("bob").seesOnly(url(2), url(3));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRowIsClosedIfTheValueIsPartOfItsAcl(boolean byQuery) throws SQLException {
        JdbcConnector connector = index(denying("amount", byQuery).serveQuery("SELECT * FROM notes WHERE id = ?"));
        database.run("UPDATE notes SET amount = " + NAN + " WHERE id = 2");
        assertThat(connector.currentRow(latchkey.appliance(), url(2), Identity.user("ann")))
                .isEmpty();

        syncAfterHandingOverAnd("amount = " + NAN, url(2), "amount");

        latchkey.user("ann").seesOnly(url(1));
        latchkey.user("bob").seesOnly(url(3));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRowIsClosedIfItsAclHasANameThatNobodyCanHave(boolean byQuery) throws SQLException {
        index(denying("denied", byQuery));

        syncAfterHandingOverAnd("denied = '\u00A0'", url(2), "denied");

        latchkey.user("ann").seesOnly(url(1));
        latchkey.user("bob").seesOnly(url(3));
    }

    @Test
    void aRowWhoseKeyCannotBeReadIsNamedByItsPlace() throws SQLException {
        index(notes().acl(READER));

        syncAfterHandingOverAnd("id = " + NAN, "row 2 of", "[id]");

        latchkey.user("ann").seesOnly(url(1));
    }

    @Test
    void aPageIsClosedOnceTheRowThatRestrictsItLosesItsKey() throws SQLException {
        String page = latchkey.site().page("/plan", "apples").url("/plan");
        database.run("CREATE TABLE pages (id INT, address VARCHAR(99), reader VARCHAR(9))");
        database.run("INSERT INTO pages VALUES (1, ?, 'ann')", page);
        JdbcConnector connector = database.connector()
                .query("SELECT * FROM pages", "id")
                .crawlUrl("address")
                .acl(READER)
                .build();
        latchkey.open(builder -> builder.follow(latchkey.site().url("/")).connector(NAME, connector))
                .crawlOnce();
        latchkey.user("ann").seesOnly(page);

        database.run("UPDATE pages SET id = NULL, reader = 'bob'");
        latchkey.appliance().sources().sync(NAME);

        latchkey.user("ann").seesNothing();
        latchkey.visitor().seesNothing();
    }

    private JdbcConnector.Builder notes() {
        return database.connector().query("SELECT * FROM notes", "id");
    }

    private JdbcConnector.Builder denying(String column, boolean byQuery) {
        AclColumns names = READER.denyUsers(column);
        return byQuery
                ? notes().text("id").aclQuery("SELECT reader, " + column + " FROM notes WHERE id = ?", names)
                : notes().acl(names);
    }

    /** Gives rows 2 and 3 to Bob, spoils row 2, and expects a whole pass that reports it. */
    private void syncAfterHandingOverAnd(String spoiling, String... report) throws SQLException {
        database.run("UPDATE notes SET reader = 'bob' WHERE id > 1");
        database.run("UPDATE notes SET " + spoiling + " WHERE id = 2");

        PassReport pass = latchkey.appliance().sources().sync(NAME);

        assertThat(pass.failure()).isEmpty();
        assertThat(pass.rejections()).singleElement().asString().contains(report);
    }
}
