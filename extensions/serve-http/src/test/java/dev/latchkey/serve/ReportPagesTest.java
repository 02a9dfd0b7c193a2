package dev.latchkey.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.report.SearchReport;
import dev.latchkey.report.SearchReports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ReportPagesTest {
    private static final String MARKUP = "<img src=x>";

    @RegisterExtension
    final Served served = new Served();

    private final SearchReports reports = SearchReports.create();

    @AutoClose
    private final Appliance appliance =
            Appliance.builder().index(LuceneIndex.inMemory()).audit(reports).build();

    private Path pins;

    private Client visitor;
    private Client administrator;

    @BeforeEach
    void serve(@TempDir Path folder) throws IOException {
        appliance.put(
                Document.builder("http://example.com/leave", Access.PUBLIC)
                        .title("Annual leave")
                        .text("days off")
                        .build(),
                Document.builder("http://example.com/sick", Access.PUBLIC)
                        .title("Sick leave")
                        .text("days ill")
                        .build(),
                Document.builder("http://example.com/cuts", Access.SECURE)
                        .title("Cuts")
                        .build());
        pins = folder.resolve("pins.json");
        ApplianceServer server =
                served.start(appliance, builder -> builder.reports(reports).pins(pins));
        visitor = new Client(server.url());
        administrator = Client.administratorOf(server);
    }

    @Test
    void countsEachQueryOnceHoweverManySearchesItsRepliesTake() throws IOException {
        visitor.get("/search?q=Leave&lr=lang_fi&num=1");
        visitor.get("/search?q=leave&num=1&start=1");
        visitor.get("/search?q=leave&client=main&start=50");
        for (String refinement :
                visitor.get("/?q=leave").page().select(".facet a, .switch a").eachAttr("href")) {
            visitor.get(refinement);
        }
        visitor.get("/search?q=leave+inmeta:a&dnavs=inmeta:a");
        visitor.get("/suggest?q=lea");
        visitor.get("/search?requiredfields=dept");
        administrator.get("/admin/test?q=leave");

        SearchReport report = reports.ofLastDays(2);
        assertThat(report.queries().rows())
                .containsExactly(new SearchReport.Row("leave", Optional.empty(), 2, List.of()));
        assertThat(report.queriesWithoutHit().total()).isZero();
    }

    @Test
    void countsClicksOnHitsAndOnNoOtherLink() throws IOException {
        for (String click : List.of(
                "ct=c&r=1&url=http%3A//example.com/leave",
                "url=http://example.com/leave", "ct=nav.next&url=http://example.com/", "ct=c", "url=javascript:x")) {
            assertThat(visitor.get("/click?q=leave&site=default_collection&" + click)
                            .status())
                    .isEqualTo(204);
        }

        assertThat(administrator
                        .get("/admin/reports")
                        .page()
                        .select("#clicks td")
                        .eachText())
                .containsExactly("leave http://example.com/leave", "2");
        assertThat(visitor.get("/?q=leave").page().select("[data-clicks]").attr("data-clicks"))
                .isEqualTo("leave");
    }

    @Test
    void leadsFromAQueryWithNoHitToAPinThatOutlastsTheServer() throws IOException {
        visitor.get("/?q=bike+OR+cycle");
        visitor.get("/?q=Vacation+site:example.com");

        String link = administrator
                .get("/admin/reports")
                .page()
                .select("#without-hit td a")
                .attr("href");
        String words =
                administrator.get(link).page().select("input[name=words]").val();
        String chosen = administrator
                .submit("/admin/pins", "words", words, "document", "annual")
                .page()
                .select("#candidates [name=document]")
                .val();
        assertThat(administrator
                        .submit("/admin/pins", "words", words, "document", chosen)
                        .status())
                .isEqualTo(303);

        assertThat(Gsp.search(visitor, "q=vacation").titles()).containsExactly("Annual leave");
        try (Appliance restarted =
                Appliance.builder().index(LuceneIndex.inMemory()).build()) {
            restarted.put(Document.builder(chosen, Access.PUBLIC).title("Again").build());
            assertThat(Gsp.search(
                                    new Client(served.start(restarted, builder -> builder.pins(pins))
                                            .url()),
                                    "q=vacation")
                            .titles())
                    .containsExactly("Again");
        }

        administrator.submit("/admin/pins/remove", "words", words, "url", chosen);
        assertThat(Gsp.search(visitor, "q=vacation").titles()).isEmpty();
    }

    @Test
    void aPinShowsNoSecureDocumentAndNeedsOneThatExists() throws IOException {
        assertThat(administrator
                        .submit("/admin/pins", "words", "future", "document", "http://example.com/cuts")
                        .status())
                .isEqualTo(303);
        assertThat(administrator
                        .submit("/admin/pins", "words", "future", "document", "http://example.com/none")
                        .status())
                .isEqualTo(400);
        assertThat(administrator
                        .submit("/admin/pins", "words", "bike OR cycle", "document", "http://example.com/leave")
                        .status())
                .isEqualTo(400);

        assertThat(Gsp.search(visitor, "q=future").titles()).isEmpty();
        assertThat(administrator.get("/admin/pins").page().select("#pins tbody tr"))
                .hasSize(1);
    }

    @Test
    void aQueryStaysTextInThePageAndTheCsv() throws IOException {
        visitor.submit("/search", "q", MARKUP);
        visitor.submit("/search", "q", "=1+1");

        Element page = administrator.get("/admin/reports").page();
        assertThat(page.select("#queries td.name").eachText()).containsExactly(MARKUP, "=1+1");
        assertThat(administrator
                        .get(page.select("#queries .bar a").attr("href"))
                        .text())
                .contains("\"'=1+1\",\"\",1,");
    }

    @Test
    void areForAdministratorsAlone() throws IOException {
        for (String path : List.of("/admin/reports", "/admin/reports/csv?table=queries", "/admin/pins")) {
            assertThat(visitor.get(path).status()).isEqualTo(403);
        }
        assertThat(visitor.submit("/admin/pins", "words", "a", "document", "http://example.com/leave")
                        .status())
                .isEqualTo(403);
        assertThat(administrator
                        .send(administrator.form("/admin/pins", "words", "a", "document", "http://example.com/leave"))
                        .status())
                .isEqualTo(403);
    }

    @Test
    void areAbsentUnlessAskedFor() throws IOException {
        Client client = Client.administratorOf(served.start(appliance, builder -> builder));

        assertThat(client.get("/admin/reports").status()).isEqualTo(404);
        assertThat(client.get("/?q=leave").page().select("[data-clicks], a[href=/admin/reports]"))
                .isEmpty();
    }

    @Test
    void aDamagedFileOfPinsStopsTheServerAndIsKept() throws IOException {
        Files.writeString(pins, "[{\"words\": \"a\"}]");

        assertThatIOException()
                .isThrownBy(() -> served.start(appliance, builder -> builder.pins(pins)))
                .withMessageContaining("pins.json");
        assertThat(pins).hasContent("[{\"words\": \"a\"}]");
    }
}
