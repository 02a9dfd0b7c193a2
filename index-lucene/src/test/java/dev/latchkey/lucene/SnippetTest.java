package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.document.Section;
import dev.latchkey.search.Hit;
import dev.latchkey.search.Snippet;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnippetTest extends SearchFixture {
    private static final String FILLER = "Some other words stand here. ".repeat(30);

    @Test
    void marksEveryFormOfAWordAndEscapesTheRest() {
        appliance.put(page("1", "<script>alert('Policies')</script>\n& the \"policy\""));

        Snippet snippet = firstHit("policy").snippet();

        assertThat(snippet.text()).isEqualTo("<script>alert('Policies')</script> & the \"policy\"");
        assertThat(snippet.html())
                .isEqualTo(
                        "&lt;script&gt;alert(&apos;<b>Policies</b>&apos;)&lt;/script&gt; &amp; the &quot;<b>policy</b>&quot;");
    }

    @Test
    void choosesThePassageWithTheMostOfTheQuery() {
        appliance.put(page("1", "Leave early. " + FILLER + "Parental leave is paid. " + FILLER));

        Snippet snippet = firstHit("leave parental").snippet();

        assertThat(snippet.html())
                .startsWith("… ")
                .contains("<b>Parental</b> <b>leave</b> is paid")
                .endsWith(" …");
        assertThat(snippet.text()).hasSizeBetween(180, 230);
    }

    @Test
    void comesFromTheSectionThatIsAboutTheQueryAndLinksToIt() {
        String overview = "Overview\nWe cover parental leave below. " + FILLER + "\n";
        String text = overview + "Parental leave\nIt lasts twelve weeks.";
        appliance.put(page("1", Access.PUBLIC)
                .text(
                        text,
                        List.of(
                                new Section(0, overview.length(), List.of("Overview"), Optional.empty()),
                                new Section(
                                        overview.length(),
                                        text.length(),
                                        List.of("Parental leave"),
                                        Optional.of(Section.Place.anchor("für \"Eltern\"")))))
                .build());

        Hit hit = firstHit("parental leave");

        assertThat(hit.snippet().text()).isEqualTo("… Parental leave It lasts twelve weeks.");
        assertThat(hit.heading()).contains("Parental leave");
        assertThat(hit.link()).isEqualTo(hit.url() + "#f%C3%BCr%20%22Eltern%22");
    }

    @ParameterizedTest
    @CsvSource({"application/pdf, false, #page=2", "application/msword, false, ''", "application/pdf, true, ''"})
    void linksToItsPageOnlyInAPdfThatAllowsSnippets(String type, boolean noSnippet, String fragment) {
        appliance.put(page("1", Access.PUBLIC)
                .mediaType(type)
                .noSnippet(noSnippet)
                .text(
                        "lion zebra",
                        List.of(
                                new Section(0, 5, List.of(), Optional.of(Section.Place.page(1))),
                                new Section(5, 10, List.of(), Optional.of(Section.Place.page(2)))))
                .build());

        assertThat(firstHit("zebra").fragment()).isEqualTo(fragment);
    }

    @Test
    void aCommonWordDoesNotCrowdOutARareOneLateInTheText() {
        appliance.put(page("1", "The cat sat on the mat. ".repeat(1_000) + "Beware the zebra."));

        assertThat(firstHit("the zebra").snippet().html()).contains("<b>zebra</b>");
    }

    @Test
    void aLongPhraseThatIsFoundEverywhereLeavesRoomForALateWord() {
        appliance.put(page("1", "0,".repeat(10_000) + " zebra"));

        assertThat(firstHit("0,".repeat(30) + " zebra").snippet().html()).contains("<b>zebra</b>");
    }

    @Test
    void givesUpOnALongPhraseThatAlmostStandsEverywhere() {
        String zeros = "0,".repeat(500);
        appliance.put(page("1", "Start " + zeros.repeat(20) + " lion " + zeros));

        assertThat(firstHit("lion," + zeros).snippet().html()).startsWith("Start 0,0");
    }

    @Test
    void marksAPhraseOnlyWhereItIsWhole() {
        appliance.put(page("1", "Leave now for parental leave in 東京都 or 京"));

        assertThat(firstHit("\"parental leave\" 東京 -never").snippet().html())
                .isEqualTo("Leave now for <b>parental leave</b> in <b>東京</b>都 or 京");
    }

    @Test
    void showsTheBeginningWhenOnlyTheTitleMatched() {
        appliance.put(page("1", "x" + "😀".repeat(500)));

        assertThat(firstHit("untitled").snippet().text()).isEqualTo("x" + "😀".repeat(109) + " …");
    }

    @Test
    void neverQuotesWhatMayNotBeShown() {
        appliance.put(
                page("1", Access.PUBLIC).text("Open words").unquotedText("menu").build(),
                page("2", Access.PUBLIC).text("Shy words").noSnippet(true).build());

        assertThat(firstHit("menu").snippet().text()).isEqualTo("Open words");
        assertThat(firstHit("shy").snippet().text()).isEmpty();
    }
}
