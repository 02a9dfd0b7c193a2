package dev.latchkey.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.query.Facet;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SearchPageTest {
    @RegisterExtension
    final Served served = new Served();

    private Appliance appliance;
    private Client browser;

    @BeforeEach
    void serve() throws IOException {
        appliance = served.kit.appliance();
        appliance.put(
                page("https://example.com/guide", "Guide", Access.PUBLIC, 2020)
                        .metadata("team", "R&D")
                        .build(),
                page("https://hr.example.com/form", "Form", Access.PUBLIC, 2022)
                        .mediaType("application/pdf")
                        .build(),
                page(
                                "https://secret.test/cases",
                                "Cases",
                                Acl.builder().permitGroups("hr").build(),
                                2021)
                        .metadata("team", "Grievances")
                        .build());
        browser = served.client(server ->
                server.loginForm(Served.PASSWORDS).facets(Facet.type(), Facet.host(), Facet.metadata("team")));
    }

    @Test
    void aVisitorFindsNoTraceOfSecureDocuments() throws IOException {
        Element page = browser.get("/?q=leave&access=a&user=ann&groups=hr").page();

        assertThat(titles(page)).containsOnly("Guide", "Form");
        assertThat(page.select("#summary").text()).isEqualTo("Results 1–2 of 2");
        assertThat(page.select("mark").eachText()).containsExactly("leave", "leave");
        assertThat(page.html()).doesNotContain("secret.test", "Grievances", "/admin");
    }

    @Test
    void aUserChoosesBetweenAllAndPublicOnly() throws IOException {
        browser.submit("/login", "username", "ann", "password", "ann-secret");
        Element all = browser.get("/?q=leave").page();
        Element publicOnly = follow(all, "Public only");

        assertThat(titles(all)).containsOnly("Guide", "Form", "Cases");
        assertThat(all.select(".hits li:has(.chip) h3").eachText()).containsExactly("Cases");
        assertThat(titles(publicOnly)).containsOnly("Guide", "Form");
        assertThat(publicOnly.select("form.box [name=access]").val()).isEqualTo("p");
        assertThat(titles(follow(all, "Newest"))).containsExactly("Form", "Cases", "Guide");
    }

    @Test
    void aFacetNarrowsToWhatItCountedAndCanBeUndone() throws IOException {
        Element all = browser.get("/?q=leave").page();

        assertThat(titles(follow(all, "PDF"))).containsExactly("Form");
        assertThat(titles(follow(all, "example.com"))).containsExactly("Guide");
        assertThat(titles(follow(all, "R&D"))).containsExactly("Guide");
        assertThat(titles(follow(follow(all, "R&D"), "R&D"))).hasSize(2);
        assertThat(titles(follow(browser.get("/?q=leave&meta.team=Nobody").page(), "Nobody")))
                .hasSize(2);
    }

    @Test
    void collectionsAreTabs() throws IOException {
        appliance.collections().define("people", "hr.example.com/");
        Element people = follow(browser.get("/?q=leave").page(), "people");

        assertThat(titles(people)).containsExactly("Form");
        assertThat(titles(follow(people, "Everything"))).hasSize(2);
        assertThat(browser.get("/?q=leave&site=none").status()).isEqualTo(400);
    }

    @Test
    void pagesLeadToEachOther() throws IOException {
        appliance.put(IntStream.range(0, 10)
                .mapToObj(number -> page("https://example.com/" + number, "Page " + number, Access.PUBLIC, 2000)
                        .build())
                .toList());
        Element first = browser.get("/?q=leave").page();
        Element second = follow(first, "Next →");

        assertThat(second.select("#summary").text()).isEqualTo("Results 11–12 of 12");
        assertThat(titles(second)).doesNotContainAnyElementsOf(titles(first));
        assertThat(second.select("[rel=next]")).isEmpty();
        assertThat(titles(follow(second, "← Previous"))).isEqualTo(titles(first));
    }

    @Test
    void correctsAQueryThatFindsNothingAndSaysSo() throws IOException {
        var page = browser.get("/?q=leav+guidde").page();

        assertThat(titles(page)).containsExactly("Guide");
        assertThat(page.select(".spelling b").text()).isEqualTo("leav guide");
    }

    @Test
    void offersACorrectionOfWordsInQuotationMarks() throws IOException {
        assertThat(titles(follow(browser.get("/?q=%22guidde%22").page(), "\"guide\"")))
                .containsExactly("Guide");
    }

    @Test
    void saysWhenHitsHaveOnlySomeOfTheWords() throws IOException {
        var page = browser.get("/?q=guide+xylophone").page();

        assertThat(titles(page)).containsExactly("Guide");
        assertThat(page.select(".spelling").text()).contains("some of them");
    }

    @Test
    void aQueryPastTheLimitGetsAPageThatNamesIt() throws IOException {
        Client.Received reply = browser.get("/?q=" + "x".repeat(3_000));

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.page().select("[role=alert]").text()).contains("queryLength");
    }

    private Element follow(Element page, String label) throws IOException {
        Element link = page.select("a").stream()
                .filter(anchor -> anchor.text().equals(label))
                .findFirst()
                .orElseThrow();
        return browser.get(link.attr("href")).page();
    }

    private static List<String> titles(Element page) {
        return page.select(".hits h3").eachText();
    }

    private static Document.Builder page(String url, String title, Access access, int year) {
        return Document.builder(url, access)
                .title(title)
                .text("About leave")
                .date(Instant.parse(year + "-01-01T00:00:00Z"));
    }
}
