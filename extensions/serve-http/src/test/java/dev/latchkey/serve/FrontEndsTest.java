package dev.latchkey.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.auth.identify.Authenticators;
import dev.latchkey.document.Document;
import dev.latchkey.query.Query;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.serve.frontend.FrontEnd;
import dev.latchkey.serve.frontend.KeyMatch;
import dev.latchkey.serve.frontend.RelatedQuery;
import dev.latchkey.serve.frontend.SynonymFile;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import okhttp3.Credentials;
import org.assertj.core.api.Assertions;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FrontEndsTest {
    private static final String MARKUP = "<i>\"R&D\"</i>";

    @RegisterExtension
    final Served served = new Served();

    @BeforeEach
    void stock() {
        served.kit
                .appliance()
                .put(
                        page("hr/leave", "Leave", "annual leave", Access.PUBLIC),
                        page("old/leave", "Old", "annual leave on paper", Access.PUBLIC),
                        page(
                                "board/cuts",
                                "Cuts",
                                "plans",
                                Acl.builder().permit(Principal.group("board")).build()));
    }

    @Test
    void showsKeyMatchesAndRelatedQueriesEvenWithNoHit() throws IOException {
        Client client = serving(
                "hr",
                FrontEnd.builder()
                        .keyMatches(List.of(
                                keyMatch("holiday", "https://elsewhere.example.com/app?a=1&b=\"2\"#/book", MARKUP),
                                keyMatch("holiday", "https://example.org/", "")))
                        .relatedQueries(List.of(
                                new RelatedQuery("Holiday", "annual leave"), new RelatedQuery("holiday", MARKUP))));

        Gsp gsp = Gsp.search(client, "q=holiday&client=hr");
        assertThat(gsp.all("//GM/*"))
                .containsExactly(
                        "https://elsewhere.example.com/app?a=1&b=%222%22#/book", MARKUP, "https://example.org/");
        assertThat(gsp.all("//OneSynonym/@q")).containsExactly("annual leave", MARKUP);
        assertThat(gsp.all("//OneSynonym").stream()
                        .map(html -> Jsoup.parse(html).text()))
                .containsExactly("annual leave", MARKUP);

        JsonNode json = new JsonMapper()
                .readTree(client.get("/search?q=holiday&client=hr&output=json").bytes());
        assertThat(json.at("/keyMatches/0/title").asText()).isEqualTo(MARKUP);
        assertThat(json.at("/relatedQueries/0").asText()).isEqualTo("annual leave");

        Element page = client.get("/?q=holiday&client=hr").page();
        assertThat(page.select(".keymatches a").eachText()).containsExactly(MARKUP, "https://example.org/");
        assertThat(page.select("input[name=client]").val()).isEqualTo("hr");
        assertThat(client.get(page.select(".related a").attr("href"))
                        .page()
                        .select(".hits h3")
                        .eachText())
                .containsExactly("Leave", "Old");

        assertThat(Gsp.search(client, "q=holiday&client=other").all("//GM | //Synonyms"))
                .isEmpty();
    }

    @Test
    void showsThreeKeyMatchesOnTheFirstPageUnlessAskedForOthers() throws IOException {
        Client client = serving(
                "hr",
                FrontEnd.builder()
                        .keyMatches(IntStream.range(0, 60)
                                .mapToObj(number -> keyMatch("leave", "https://example.org/" + number, ""))
                                .toList()));

        assertThat(Gsp.search(client, "q=leave&client=hr").all("//GL"))
                .containsExactly("https://example.org/0", "https://example.org/1", "https://example.org/2");
        assertThat(Gsp.search(client, "q=leave&client=hr&numgm=0").all("//GM")).isEmpty();
        assertThat(Gsp.search(client, "q=leave&client=hr&numgm=99").all("//GM")).hasSize(50);
        assertThat(Gsp.search(client, "q=leave&client=hr&num=1&start=1").all("//GM"))
                .isEmpty();
    }

    @Test
    void aKeyMatchForASecureOrErasedDocumentShowsOnlyToItsReaders() throws IOException {
        FrontEnd frontEnd = FrontEnd.builder()
                .keyMatches(List.of(
                        keyMatch("future", "HTTP://example.com/board/cuts#top", "Job cuts"),
                        keyMatch("future", "http://example.com/gone", "Erased")))
                .build();
        served.kit.appliance().erase("http://example.com/gone");
        Client client = served.client(server -> server.frontEnd("default_frontend", frontEnd)
                .authenticator(Authenticators.basic("Search", Served.PASSWORDS)));

        assertThat(Gsp.search(client, "q=future").all("//GM")).isEmpty();
        assertThat(client.get("/?q=future").text()).doesNotContain("cuts");
        assertThat(Gsp.search(client, "q=future&access=a", "Authorization", Credentials.basic("ann", "ann-secret"))
                        .all("//GM"))
                .isEmpty();
        assertThat(Gsp.search(client, "q=future&access=a", "Authorization", Credentials.basic("bob", "bob-secret"))
                        .all("//GD"))
                .containsExactly("Job cuts");
    }

    @Test
    void aKeyMatchForTheDisplayUrlOfASecureDocumentIsHiddenToo() throws IOException {
        served.kit
                .appliance()
                .put(
                        Document.builder("crm://deals/2", Access.SECURE)
                                .displayUrl(Optional.of(Url.of("https://crm.example.com/2.pdf")))
                                .build(),
                        Document.builder("crm://deals/1", Access.SECURE)
                                .displayUrl(Optional.of(Url.ofLink("https://crm.example.com/#/deal/1")))
                                .build());
        Client client = serving(
                "hr",
                FrontEnd.builder()
                        .keyMatches(List.of(
                                keyMatch("deal", "https://crm.example.com/#/deal/1", "Merger"),
                                keyMatch("deal", "https://crm.example.com/2.pdf#page=3", "Terms"),
                                keyMatch("deal", "https://crm.example.com/", "CRM"))));

        assertThat(Gsp.search(client, "q=deal&client=hr").all("//GD")).containsExactly("CRM");
    }

    @Test
    void addsItsSynonymsToTheProfilesUnlessTheRequestWantsNone() throws IOException {
        served.kit
                .appliance()
                .profiles()
                .define(
                        "default",
                        RankingProfile.builder().synonyms("yearly", "annual").build());
        Client client =
                serving("hr", FrontEnd.builder().synonyms(SynonymFile.parse("holiday > leave", Assertions::fail)));

        assertThat(Gsp.search(client, "q=yearly+holiday&client=hr").titles()).hasSize(2);
        assertThat(Gsp.search(client, "q=yearly+holiday&client=hr&entqr=0").titles())
                .isEmpty();
        assertThat(Gsp.search(client, "q=yearly+holiday").titles()).isEmpty();
    }

    @Test
    void ranksByItsBiasing() throws IOException {
        Client client = serving(
                "museum",
                FrontEnd.builder()
                        .tuning(RankingProfile.builder()
                                .boostUrls("example.com/old/", 20)
                                .build()));

        assertThat(Gsp.search(client, "q=leave").titles()).containsExactly("Leave", "Old");
        assertThat(Gsp.search(client, "q=leave&client=museum").titles()).containsExactly("Old", "Leave");
    }

    @Test
    void theDefaultFrontEndsRemovedUrlsAreMissingUnderAnyUnknownName() throws IOException {
        Client client = serving("default_frontend", FrontEnd.builder().removeUrls("# retired", "example.com/old/"));

        for (String name : List.of("", "&client=default_frontend", "&client=mistyped")) {
            assertThat(Gsp.search(client, "q=leave" + name).all("//T | //M")).containsExactly("1", "Leave");
            assertThat(client.get("/?q=leave" + name).page().select(".hits h3").eachText())
                    .containsExactly("Leave");
        }
    }

    @Test
    void listsOnlyWhatItsFiltersMatch() throws IOException {
        Client client = serving("old", FrontEnd.builder().filter(Query.site("example.com/old")));

        assertThat(Gsp.search(client, "q=leave&client=old").titles()).containsExactly("Old");
    }

    @Test
    void runsItsStylesheet() throws IOException {
        Client client = serving("hr", FrontEnd.builder().stylesheetText("""
            <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
              <xsl:template match="/GSP"><html><h1><xsl:value-of select="RES/R/T"/></h1></html></xsl:template>
            </xsl:stylesheet>"""));

        assertThat(client.get("/search?q=leave&client=hr&proxystylesheet=hr")
                        .page()
                        .select("h1")
                        .text())
                .isEqualTo("Leave");
    }

    @Test
    void oneWithoutAStylesheetGetsTheSearchPageUnderItsName() throws IOException {
        Client client = serving("hr", FrontEnd.builder());

        assertThat(client.get("/search?q=leave&client=hr&proxystylesheet=hr").header("Location"))
                .isEqualTo("/?q=leave&client=hr");
    }

    private Client serving(String name, FrontEnd.Builder frontEnd) throws IOException {
        return served.client(server -> server.frontEnd(name, frontEnd.build()));
    }

    private static KeyMatch keyMatch(String terms, String url, String title) {
        return new KeyMatch(terms, KeyMatch.Type.KEYWORD, url, title);
    }

    private static Document page(String path, String title, String text, Access access) {
        return Document.builder("http://example.com/" + path, access)
                .title(title)
                .text(text)
                .build();
    }
}
