package dev.latchkey.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Identity;
import dev.latchkey.source.PassReport;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeysTest extends InEachMode {
    private static final List<String> ODD_KEYS = List.of(
            "a/b",
            "a_/b",
            "..",
            ".",
            "a b",
            "a+b",
            "a%20b",
            "%",
            "%zz",
            "a&b=c",
            "#",
            "?",
            "a\\b",
            "A",
            "a",
            " a",
            "a ",
            "a\nb",
            "é",
            "e\u0301",
            "日本",
            "😀",
            "~*",
            "' OR '1'='1",
            "'; DROP TABLE people; --");

    @Test
    void aCompositeKeyIsInTheUrl() throws SQLException {
        database.run("CREATE TABLE people (site VARCHAR(9), id INT)");
        database.run("INSERT INTO people VALUES ('1', 11), ('11', 1), ('x&id=2', 3)");

        index(database.connector().query("SELECT * FROM people", "Site", "ID").makePublic());

        latchkey.visitor()
                .seesOnly(
                        "googledb://db.example.com/staff/?site=1&id=11",
                        "googledb://db.example.com/staff/?site=11&id=1",
                        "googledb://db.example.com/staff/?site=x%26id%3D2&id=3");
    }

    @Test
    void oddAndHostileKeysStayApartAndStayBound() throws SQLException {
        database.run("CREATE TABLE people (id VARCHAR(99), reader VARCHAR(9))");
        for (String key : ODD_KEYS) {
            database.run("INSERT INTO people VALUES (?, ?)", key, "user" + ODD_KEYS.indexOf(key));
        }

        JdbcConnector connector = index(database.connector()
                .query("SELECT id FROM people", "id")
                .aclQuery(
                        "SELECT reader FROM people WHERE id = ?",
                        AclColumns.none().permitUsers("reader"))
                .serveQuery("SELECT id FROM people WHERE id = ?"));

        for (String key : ODD_KEYS) {
            Identity reader = Identity.user("user" + ODD_KEYS.indexOf(key));
            Set<String> urls = latchkey.as(reader).urls();
            assertThat(urls).as(key).hasSize(1);
            assertThat(connector.currentRow(
                            latchkey.appliance(), urls.iterator().next(), reader))
                    .contains(Map.of("id", List.of(key)));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            BIGINT                   | -9223372036854775807
            DECIMAL(30, 2)           | 1234567890123456789012.50
            DATE                     | DATE '2024-02-29'
            TIMESTAMP(9)             | TIMESTAMP '2024-03-10 02:30:00.123456789'
            TIMESTAMP WITH TIME ZONE | TIMESTAMP WITH TIME ZONE '2024-03-10 02:30:00+09:00'
            TIME                     | TIME '12:30:00'
            CHAR(5)                  | 'ab'
            VARBINARY(4)             | X'00ff'
            UUID                     | '123e4567-e89b-12d3-a456-426614174000'
            """)
    void aKeyOfAnyTypeBindsBack(String type, String value) throws SQLException {
        database.run("CREATE TABLE people (id " + type + ", reader VARCHAR(9))");
        database.run("INSERT INTO people VALUES (" + value + ", 'ann')");

        index(database.connector()
                .query("SELECT id FROM people", "id")
                .aclQuery(
                        "SELECT reader FROM people WHERE id = ?",
                        AclColumns.none().permitUsers("reader")));

        assertThat(latchkey.user("ann").urls()).hasSize(1);
    }

    @Test
    void aRowWithANullKeyIsReportedAndTheRestApply() throws SQLException {
        database.run("CREATE TABLE people (id INT)");
        database.run("INSERT INTO people VALUES (NULL), (2)");
        open(database.connector().query("SELECT * FROM people", "id").makePublic());

        PassReport report = latchkey.appliance().sources().sync(NAME);

        assertThat(report.rejections()).singleElement().asString().contains("null in its key");
        latchkey.visitor().seesOnly(url(2));
    }
}
