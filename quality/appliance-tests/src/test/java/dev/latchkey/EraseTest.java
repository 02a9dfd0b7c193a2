package dev.latchkey;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.crawl.Catalog;
import dev.latchkey.crawl.CatalogEntry;
import dev.latchkey.document.Document;
import dev.latchkey.feed.XmlFeedParser;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.query.Query;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Item;
import dev.latchkey.source.Source;
import dev.latchkey.testing.TestSite;
import dev.latchkey.testkit.Sight;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EraseTest {
    private static final String SECRET = "zyxwvutsecret";
    private static final String TICKET = "tracker://tickets/1";

    private final TestSite site = TestSite.start().page("/", "<title>" + SECRET + "</title>page");
    private final Connector tracker = (checkpoint, out) -> {
        out.emit(
                Item.builder(TICKET, Access.SECURE).title("Ticket").text(SECRET).build());
        out.emit(Item.builder("tracker://tickets/2", Access.PUBLIC)
                .text("harmless")
                .build());
    };

    @TempDir
    Path folder;

    private Appliance appliance;

    @BeforeEach
    void crawl() throws IOException {
        appliance = open();
        appliance.crawlOnce();
    }

    @AfterEach
    void close() {
        appliance.close();
        site.close();
    }

    @Test
    void whenTheCallReturnsTheTextIsInNoFileOfTheFolder() throws IOException {
        String fed = site.url("/fed");
        for (String version : List.of("first", "second")) {
            feed(
                    "incremental",
                    "<record url='" + fed + "' mimetype='text/plain'><metadata><meta name='about' content='" + SECRET
                            + version + "'/></metadata><content>text</content></record>");
        }
        feed(
                "metadata-and-url",
                "<record url='" + site.url("/") + "' mimetype='text/html' displayurl='http://example.com/" + SECRET
                        + "'><metadata><meta name='about' content='" + SECRET + "'/></metadata></record>");
        assertThat(filesWithTheSecret()).anyMatch(file -> file.toString().contains("crawl-state"));

        assertThat(appliance.erase(TICKET, fed, site.url("/"), "docs://never/indexed"))
                .isEqualTo(3);

        assertThat(filesWithTheSecret()).isEmpty();
    }

    @Test
    void noSourceBringsItBackUntilItIsAllowedEvenIfTheStateIsLost() throws IOException {
        appliance.erase(TICKET, site.url("/"));
        assertThat(appliance.diagnostics().status(site.url("/")).orElseThrow().cause())
                .contains("erased");
        appliance.close();
        Files.delete(folder.resolve("crawl-state.db"));
        appliance = open();

        appliance.crawlOnce();
        assertThatThrownBy(() -> appliance.put(
                        Document.builder(TICKET, Access.PUBLIC).text(SECRET).build()))
                .hasMessageContainingAll(TICKET, "erased");
        assertThat(listed(SECRET)).isEmpty();

        appliance.allow(TICKET, site.url("/"));
        appliance.crawlOnce();
        assertThat(listed(SECRET)).containsExactly(site.url("/"), TICKET);
    }

    @Test
    void aRestrictionThatIsFedWhileAPageIsErasedHoldsWhenItIsAllowed() throws IOException {
        appliance.erase(TICKET, site.url("/"));
        feed(
                "metadata-and-url",
                "<record url='" + site.url("/") + "' mimetype='text/html' authmethod='httpbasic'>"
                        + "<metadata><meta name='about' content='" + SECRET + "'/></metadata></record>");
        assertThat(filesWithTheSecret()).isEmpty();

        appliance.allow(site.url("/"));
        appliance.crawlOnce();

        assertThat(listed(SECRET)).containsExactly(site.url("/"));
        Sight.of(appliance, Identity.anonymous()).doesNotSee(site.url("/"));
    }

    @Test
    void aQueryErasesWhatItListsWhoeverMayReadIt() {
        assertThat(appliance.catalog().list(Query.parse(SECRET), site.url("/")))
                .containsExactly(new CatalogEntry(TICKET, "Ticket", Source.connector("tracker")));

        assertThat(appliance.catalog().erase(Query.parse(SECRET))).isEqualTo(2);

        assertThat(appliance.catalog().erased("")).containsExactly(site.url("/"), TICKET);
        assertThat(appliance.sources().status("tracker").documents()).isOne();
    }

    @Test
    void aSourceIsListedInPagesAndErasedWhole() {
        appliance.put(IntStream.range(0, 150)
                .mapToObj(number ->
                        Document.builder("docs://d/" + number, Access.PUBLIC).build())
                .toList());
        List<CatalogEntry> first = appliance.catalog().list(Source.HOST, "");
        assertThat(first).hasSize(Catalog.PAGE_SIZE);
        assertThat(appliance.catalog().list(Source.HOST, first.get(99).url())).hasSize(50);

        assertThat(appliance.catalog().erase(Source.HOST)).isEqualTo(150);

        Sight.of(appliance, Identity.anonymous()).seesOnly(site.url("/"), "tracker://tickets/2");
    }

    @Test
    void aQueryWithoutWordsErasesNothing() {
        assertThatThrownBy(() -> appliance.catalog().erase(Query.parse(" ")))
                .isInstanceOf(IllegalArgumentException.class);

        assertThat(appliance.catalog().erased("")).isEmpty();
    }

    private Appliance open() throws IOException {
        return Appliance.builder()
                .index(LuceneIndex.open(folder))
                .startAt(site.url("/"))
                .connector("tracker", tracker)
                .build();
    }

    private void feed(String type, String record) {
        String xml = "<gsafeed><header><datasource>crm</datasource><feedtype>" + type + "</feedtype></header><group>"
                + record + "</group></gsafeed>";
        assertThat(appliance
                        .sources()
                        .feed(XmlFeedParser.create(), new ByteArrayInputStream(xml.getBytes(UTF_8)))
                        .accepted())
                .isOne();
    }

    private List<String> listed(String query) {
        return appliance.catalog().list(Query.parse(query), "").stream()
                .map(CatalogEntry::url)
                .toList();
    }

    private List<Path> filesWithTheSecret() throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, ISO_8859_1).contains(SECRET)) {
                    found.add(file);
                }
            }
        }
        return found;
    }
}
