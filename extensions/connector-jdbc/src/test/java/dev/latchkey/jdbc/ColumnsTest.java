package dev.latchkey.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.search.Hit;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ColumnsTest extends InEachMode {
    @Test
    void columnsBecomeTitleDateLinkAndMetadata() throws SQLException {
        database.run(
                "CREATE TABLE people (id INT, name VARCHAR(99), team VARCHAR(9), phone VARCHAR(9), joined TIMESTAMP, page VARCHAR(99))");
        database.run(
                "INSERT INTO people VALUES (1, 'Ann Lee', 'sales', NULL, TIMESTAMP '2020-05-01 10:00:00', 'https://hr.example.com/#/ann')");
        database.run("INSERT INTO people VALUES (2, 'Bob Ray', 'legal', NULL, NULL, 'javascript://host/%0Aalert(1)')");

        index(database.connector()
                .query("SELECT id, name, team AS unit, phone, joined, page FROM people", "id")
                .title("NAME")
                .date("joined")
                .displayUrl("page")
                .metadata("Unit", "phone")
                .makePublic());

        assertThat(hits("inmeta:unit=sales")).singleElement().satisfies(hit -> {
            assertThat(hit.title()).isEqualTo("Ann Lee");
            assertThat(hit.date()).contains(Instant.parse("2020-05-01T10:00:00Z"));
            assertThat(hit.displayUrl()).isEqualTo("https://hr.example.com/#/ann");
            assertThat(hit.metadata().spellingOf("unit")).isEqualTo("Unit");
            assertThat(hit.metadata().asMap()).isEqualTo(Map.of("unit", List.of("sales")));
        });
        assertThat(hits("bob")).extracting(Hit::displayUrl).containsExactly(url(2));
    }

    @Test
    void onlyTheNamedColumnsAreText() throws SQLException {
        database.run("CREATE TABLE people (id INT, story CLOB, remark VARCHAR(9))");
        database.run("INSERT INTO people VALUES (1, 'apples', 'pears')");

        index(database.connector()
                .query("SELECT * FROM people", "id")
                .text("story")
                .makePublic());

        latchkey.visitor().searching("apples").seesOnly(url(1));
        latchkey.visitor().searching("pears").seesNothing();
    }

    @Test
    void aValueThatBecomesNullIsForgotten() throws SQLException {
        database.run("CREATE TABLE people (id INT, name VARCHAR(9), team VARCHAR(9), bytes BLOB)");
        database.run("INSERT INTO people VALUES (1, 'apples', 'pears', ?)", "plums".getBytes(UTF_8));
        index(database.connector()
                .query("SELECT * FROM people", "id")
                .title("name")
                .metadata("team")
                .content("bytes")
                .makePublic());
        latchkey.visitor().searching("apples inmeta:team=pears plums").seesOnly(url(1));
        database.run("UPDATE people SET name = NULL, team = NULL, bytes = NULL");

        sync();

        latchkey.visitor()
                .seesOnly(url(1))
                .searching("apples OR pears OR plums")
                .seesNothing();
        latchkey.visitor().searching("inmeta:team=pears").seesNothing();
    }

    @Test
    void aBlobIsReadAsItsMimeTypeSays() throws SQLException {
        byte[] page = "<title>Menu</title><p class=hidden>crème".getBytes(UTF_8);
        database.run("CREATE TABLE files (id INT, mime VARCHAR(99), bytes BLOB)");
        database.run(
                "INSERT INTO files VALUES (1, 'text/html; charset=utf-8', ?), (2, 'text/plain; charset=utf-8', ?)",
                page,
                page);

        index(database.connector()
                .query("SELECT * FROM files", "id")
                .content("bytes", "mime")
                .makePublic());

        latchkey.visitor().searching("crème").seesOnly(url(1), url(2));
        latchkey.visitor().searching("hidden").seesOnly(url(2));
        latchkey.visitor().searching("intitle:menu").seesOnly(url(1));
    }

    @Test
    void aClobIsTextWhateverCharsetItsTypeNames() throws SQLException {
        database.run("CREATE TABLE files (id INT, mime VARCHAR(99), page CLOB)");
        database.run("INSERT INTO files VALUES (1, 'text/html; charset=latin1', '<title>Crème</title>menu')");

        index(database.connector()
                .query("SELECT * FROM files", "id")
                .content("page", "mime")
                .makePublic());

        assertThat(hits("menu")).extracting(Hit::title).containsExactly("Crème");
    }

    @Test
    void aRowAttachesItsMetadataAndAclToACrawledPage() throws SQLException {
        String page = latchkey.site().page("/plan", "<title>Plan</title>apples").url("/plan");
        database.run("CREATE TABLE pages (id INT, address VARCHAR(99), team VARCHAR(9), reader VARCHAR(9))");
        database.run("INSERT INTO pages VALUES (1, ?, 'sales', 'ann')", page);
        JdbcConnector connector = database.connector()
                .query("SELECT * FROM pages", "id")
                .crawlUrl("address")
                .metadata("team")
                .acl(AclColumns.none().permitUsers("reader"))
                .build();

        latchkey.open(builder -> builder.follow(latchkey.site().url("/")).connector(NAME, connector))
                .crawlOnce();

        latchkey.user("ann").searching("apples inmeta:team=sales").seesOnly(page);
        latchkey.visitor().seesNothing();
    }

    @Test
    void aPageStaysClosedIfTheRowThatRestrictsItIsSkipped() throws SQLException {
        String page = latchkey.site().page("/plan", "apples").url("/plan");
        database.run("CREATE TABLE pages (id INT, address VARCHAR(99), reader VARCHAR(9))");
        database.run("INSERT INTO pages VALUES (NULL, ?, 'ann')", page);
        JdbcConnector connector = database.connector()
                .query("SELECT * FROM pages", "id")
                .crawlUrl("address")
                .acl(AclColumns.none().permitUsers("reader"))
                .build();

        latchkey.open(builder -> builder.startAt(page).connector(NAME, connector))
                .crawlOnce();

        latchkey.visitor().seesNothing();
    }
}
