package dev.latchkey.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Identity;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServeQueryTest extends InEachMode {
    private static final Identity ANN = Identity.user("ann");

    private JdbcConnector connector;

    @BeforeEach
    void indexNotes() throws SQLException {
        database.run("CREATE TABLE notes (id INT, body VARCHAR(9), reader VARCHAR(9), photo BLOB)");
        database.run("INSERT INTO notes VALUES (1, 'apples', 'ann', X'00'), (2, 'pears', 'bob', NULL)");
        connector = index(database.connector()
                .query("SELECT * FROM notes", "id")
                .acl(AclColumns.none().permitUsers("reader"))
                .serveQuery("SELECT * FROM notes WHERE id = ?"));
    }

    @Test
    void givesTheRowAsItIsNowWithoutItsAclOrBytes() throws SQLException {
        database.run("UPDATE notes SET body = 'cherries'");

        assertThat(connector.currentRow(latchkey.appliance(), url(1), ANN))
                .contains(Map.of("id", List.of("1"), "body", List.of("cherries")));
    }

    @Test
    void givesNothingOfARowThatIsHiddenOrGoneOrNotIndexed() throws SQLException {
        database.run("UPDATE notes SET id = 3 WHERE id = 1");

        for (int id = 1; id <= 3; id++) {
            assertThat(connector.currentRow(latchkey.appliance(), url(id), ANN)).isEmpty();
        }
    }

    @Test
    void givesNothingForAUrlThatNoRowHas() throws SQLException {
        for (String rest : List.of("", "?", "?id=%", "?id=%zz", "?id=1&id=2", "?id=1+OR+1%3D1", "?other=1", "x?id=1")) {
            assertThat(connector.currentRow(latchkey.appliance(), TestDatabase.BASE + rest, ANN))
                    .as(rest)
                    .isEmpty();
        }
    }
}
