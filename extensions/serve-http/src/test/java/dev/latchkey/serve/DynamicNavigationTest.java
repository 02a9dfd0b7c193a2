package dev.latchkey.serve;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.auth.identify.Authenticators;
import dev.latchkey.document.Document;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Range;
import dev.latchkey.serve.frontend.FrontEnd;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.Credentials;
import org.jsoup.select.Elements;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DynamicNavigationTest {
    private static final Facet WATTS = Facet.numberRanges(
                    "watts", List.of(Range.atMost(3.0), Range.between(4.0, 6.0), Range.atLeast(7.0)))
            .labelled("Power");

    @RegisterExtension
    final Served served = new Served();

    @BeforeEach
    void stock() {
        served.kit
                .appliance()
                .put(
                        lamp("a", Access.PUBLIC, "Acme & Co", "4", "2026-01-05"),
                        lamp("b", Access.PUBLIC, "Acme & Co", "6", "2026-03-05"),
                        lamp("c", Access.PUBLIC, "Bright", "40", "2026-03-06"),
                        lamp("d", Acl.builder().permit(Principal.group("hr")).build(), "Secret", "2", "2020-01-01"));
    }

    @Test
    void countsTheValuesAndRangesOfTheServersFacets() throws IOException {
        Client client = served.client(
                server -> server.facets(Facet.type(), Facet.metadata("brandname"), WATTS, Facet.metadata("absent")));

        Gsp gsp = Gsp.search(client, "q=lamp");

        assertThat(gsp.one("//PARM/PC")).isEqualTo("0");
        assertThat(attributes(gsp, "//PMT", "NM", "DN", "IR", "T"))
                .containsExactly("brandName|brandName|0|0", "watts|Power|1|1");
        assertThat(attributes(gsp, "//PV", "V", "L", "H", "C"))
                .containsExactly("Acme & Co|||2", "Bright|||1", "||3|0", "|4|6|2", "|7||1");
    }

    @Test
    void aClickFindsAsManyAsItsValueCounted() throws IOException {
        Client client = served.client(server -> server.facets(Facet.metadata("brandName"), WATTS));

        assertThat(Gsp.search(
                                client,
                                "q=lamp+inmeta:brandName%3DAcme%2520%2526%2520Co&dnavs=inmeta:brandName%3DAcme%2520%2526%2520Co")
                        .titles())
                .containsExactlyInAnyOrder("a", "b");
        assertThat(Gsp.search(client, "q=lamp+inmeta:watts:7..&dnavs=inmeta:watts:7..")
                        .titles())
                .containsExactly("c");
    }

    @Test
    void countsWhatTheSearcherMayRead() throws IOException {
        Client client = served.client(
                server -> server.facets(WATTS).authenticator(Authenticators.basic("Search", Served.PASSWORDS)));

        assertThat(Gsp.search(client, "q=lamp&access=a", "Authorization", Credentials.basic("ann", "ann-secret"))
                        .all("//PV/@C"))
                .containsExactly("1", "2", "1");
        assertThat(Gsp.search(client, "q=lamp&access=a", "Authorization", Credentials.basic("bob", "bob-secret"))
                        .all("//PV/@C"))
                .containsExactly("0", "2", "1");
    }

    @Test
    void aFrontEndsFacetsTakeThePlaceOfTheServers() throws IOException {
        Facet quarter =
                Facet.dateRanges("since", List.of(Range.between(LocalDate.of(2026, 3, 1), LocalDate.of(2026, 3, 31))));
        Facet fractions = Facet.numberRanges("watts", List.of(Range.atMost(4.5)));
        Client client = served.client(server -> server.facets(WATTS)
                .frontEnd("shop", FrontEnd.builder().facets(quarter, fractions).build()));

        Gsp gsp = Gsp.search(client, "q=lamp&client=shop");

        assertThat(gsp.all("//PMT/@T")).containsExactly("4", "2");
        assertThat(attributes(gsp, "//PV", "L", "H", "C")).containsExactly("2026-03-01|2026-03-31|2", "|4.5|1");
    }

    @Test
    void hasNoneWithoutAFacetOfMetadata() throws IOException {
        assertThat(Gsp.search(served.client(server -> server), "q=lamp").all("//PARM"))
                .isEmpty();
    }

    @Test
    void theSearchPageNarrowsToARange() throws IOException {
        Client client = served.client(server -> server.facets(WATTS));

        Elements ranges = client.get("/?q=lamp").page().select(".facet a");

        assertThat(ranges.eachText()).containsExactly("4 to 6", "From 7");
        assertThat(client.get(ranges.get(1).attr("href"))
                        .page()
                        .select(".hits h3")
                        .eachText())
                .containsExactly("c");
    }

    private static List<String> attributes(Gsp gsp, String path, String... names) {
        return IntStream.range(0, gsp.all(path).size())
                .mapToObj(index -> Stream.of(names)
                        .map(name -> gsp.all(path + "/@" + name).get(index))
                        .collect(joining("|")))
                .toList();
    }

    private static Document lamp(String name, Access access, String brand, String watts, String since) {
        return Document.builder("http://example.com/" + name + "/", access)
                .title(name)
                .text("lamp")
                .metadata("brandName", brand)
                .metadata("watts", watts)
                .metadata("since", since)
                .build();
    }
}
