package dev.latchkey.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.source.PassReport;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccessTest extends InEachMode {
    @BeforeEach
    void createTables() throws SQLException {
        database.run("CREATE TABLE notes (id INT, body VARCHAR(9), readers VARCHAR(99), teams VARCHAR(99))");
        database.run(
                "CREATE TABLE grants (note INT, gsa_permit_users VARCHAR(9), gsa_permit_groups VARCHAR(9), gsa_deny_users VARCHAR(9), gsa_deny_groups VARCHAR(9))");
    }

    @Test
    void columnsNameTheReadersAndAreNotText() throws SQLException {
        database.run(
                "INSERT INTO notes VALUES (1, 'a', 'ann, bob', NULL), (2, 'b', NULL, 'sales'), (3, 'c', ' , ', NULL)");

        index(notes().acl(AclColumns.none().permitUsers("readers").permitGroups("teams")));

        latchkey.user("bob").seesOnly(url(1)).searching("ann").seesNothing();
        latchkey.user("cat", "sales").seesOnly(url(2));
        latchkey.user("sales", "ann").seesNothing();
        latchkey.visitor().seesNothing();
    }

    @Test
    void namesFollowTheDelimiterNamespaceAndCase() throws SQLException {
        database.run("INSERT INTO notes VALUES (1, 'a', 'Lee, Ann|BOB', NULL)");

        index(notes().acl(AclColumns.none()
                .permitUsers("readers")
                .delimiter("|")
                .namespace("hr")
                .ignoringCase()));

        latchkey.as(Identity.of(Principal.user("lee, ann").inNamespace("hr"))).seesOnly(url(1));
        latchkey.as(Identity.of(Principal.user("bob").inNamespace("hr"))).seesOnly(url(1));
        latchkey.user("BOB").seesNothing();
    }

    @Test
    void theRowsOfTheAclQueryAreMergedAndADenyWins() throws SQLException {
        database.run("INSERT INTO notes (id) VALUES (1)");
        database.run("INSERT INTO grants VALUES (1, 'ann', NULL, 'pat', NULL), (1, NULL, 'sales', NULL, 'temps')");

        index(withGrants());

        latchkey.user("ann").seesOnly(url(1));
        latchkey.user("bob", "sales").seesOnly(url(1));
        latchkey.user("pat", "sales").seesNothing();
        latchkey.user("ann", "temps").seesNothing();
    }

    @Test
    void aDocumentThatAJoinSplitsIsClosedRatherThanLoseADeny() throws SQLException {
        database.run("INSERT INTO notes (id) VALUES (1), (2)");
        database.run("""
                INSERT INTO grants (note, gsa_permit_groups, gsa_deny_users)
                VALUES (1, 'staff', NULL), (1, NULL, 'pat'), (1, 'staff', NULL), (2, 'staff', NULL), (2, 'staff', NULL)
                """);
        open(notes().query(
                        "SELECT id, gsa_permit_groups, gsa_deny_users FROM notes JOIN grants ON note = id ORDER BY id",
                        "id")
                .acl(AclColumns.none().permitGroups("gsa_permit_groups").denyUsers("gsa_deny_users")));

        PassReport report = latchkey.appliance().sources().sync(NAME);

        assertThat(report.rejections())
                .isNotEmpty()
                .allMatch(error ->
                        error.toString().contains(url(1)) && error.cause().contains("aclQuery"));
        latchkey.user("pat", "staff").seesOnly(url(2));
    }

    @Test
    void aChangeOfTheAclAloneAppliesAndNoRowsMeansNobody() throws SQLException {
        database.run("INSERT INTO notes (id) VALUES (1), (2)");
        database.run("INSERT INTO grants (note, gsa_permit_users) VALUES (1, 'ann'), (2, 'ann')");
        index(withGrants());
        latchkey.user("ann").seesOnly(url(1), url(2));
        database.run("UPDATE grants SET gsa_permit_users = 'bob'");
        database.run("DELETE FROM grants WHERE note = 2");

        sync();

        latchkey.user("ann").seesNothing();
        latchkey.user("bob").seesOnly(url(1));
        latchkey.visitor().seesNothing();
        assertThat(latchkey.appliance().sources().status(NAME).documents()).isEqualTo(2);
    }

    @Test
    void aUnionTakesTheKeyTwice() throws SQLException {
        database.run("INSERT INTO notes (id, readers) VALUES (1, 'ann')");
        database.run("INSERT INTO grants (note, gsa_permit_users) VALUES (1, 'bob')");

        index(notes().aclQuery(
                        "SELECT readers FROM notes WHERE id = ? UNION SELECT gsa_permit_users FROM grants WHERE note = ?",
                        AclColumns.none().permitUsers("readers")));

        latchkey.user("ann").seesOnly(url(1));
        latchkey.user("bob").seesOnly(url(1));
    }

    private JdbcConnector.Builder withGrants() {
        return notes().aclQuery(
                        "SELECT gsa_permit_users, gsa_permit_groups, gsa_deny_users, gsa_deny_groups FROM grants WHERE note = ?",
                        AclColumns.gsa());
    }

    private JdbcConnector.Builder notes() {
        return database.connector().query("SELECT * FROM notes", "id");
    }
}
