package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.document.Section;
import dev.latchkey.index.Excerpt;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Query;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.Searcher;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A long text is stored in pieces, and a hit reads one or two of them. */
class LongTextTest extends SearchFixture {
    private static final String FILLER = "Nothing of note stands in this sentence, or in those around it. ";
    private static final int SECTIONS = 40;

    @Test
    void aHitReadsOnlyTheStretchWithTheQuerysWords() throws IOException {
        Document document = page("1", FILLER.repeat(2_000) + "Parental leave is paid. " + FILLER.repeat(2_000));
        appliance.put(document);

        try (IndexSnapshot snapshot = index.snapshot()) {
            Excerpt excerpt = snapshot.excerpt(document.url(), Query.parse("leaves parental"), 100, 0)
                    .orElseThrow();

            assertThat(excerpt.document().text()).contains("Parental leave").hasSizeLessThan(10_000);
        }
        Hit hit = firstHit("leaves parental");
        assertThat(hit.snippet().html())
                .startsWith("… ")
                .contains("<b>Parental</b> <b>leave</b> is paid")
                .endsWith(" …");
        assertThat(hit.textLength()).isEqualTo(document.text().length());
        assertThat(hit.language()).contains("en");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aHitIsTheOneThatTheWholeTextGives(int seed) {
        Document document = manual(new Random(seed));
        appliance.put(document);

        try (Searcher ofWholeTexts = Searcher.builder().build(withoutExcerpts(index))) {
            for (int number = 0; number < SECTIONS; number++) {
                for (String query : List.of(
                        "topic" + number,
                        "mark" + number,
                        "\"mark" + number + " stands\"",
                        "mark" + number + " größe",
                        "manual")) {
                    assertThat(appliance.search(query, Identity.user("ann")).hits())
                            .as(query)
                            .hasSize(1)
                            .isEqualTo(ofWholeTexts
                                    .search(SearchRequest.of(query), Identity.user("ann"))
                                    .hits());
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"wifi, Wi-Fi, <b>Wi-Fi</b>", "reimburs*, reimbursable, <b>reimbursable</b>", "東京, 東京都, <b>東京</b>都"})
    void aWordIsShownInWhateverFormItMatches(String query, String written, String shown) {
        appliance.put(page("1", FILLER.repeat(1_000) + written + ". " + FILLER.repeat(100)));

        assertThat(firstHit(query).snippet().html()).contains(shown);
    }

    @Test
    void aFormBesideTheOtherWordOutweighsTheWordAlone() {
        appliance.put(page("1", "On wifi. " + FILLER.repeat(1_000) + "The Wi-Fi password is on the door. " + FILLER));

        assertThat(firstHit("wifi password").snippet().html()).contains("<b>Wi-Fi</b> <b>password</b>");
    }

    @Test
    void aStretchDoesNotGiveATextALanguageThatItLacks() {
        String table = "12 345 678 90 ".repeat(3_000);
        appliance.put(page(
                "1",
                table + "Die Rechnung wird am Ende des Monats bezahlt. ".repeat(300) + "Zielwort. "
                        + "Das ist nicht viel. ".repeat(300) + table.repeat(3)));

        Hit hit = firstHit("zielwort");

        assertThat(hit.snippet().html()).contains("<b>Zielwort</b>");
        assertThat(hit.language()).isEmpty();
    }

    @Test
    void unquotedTextIsFoundAndNotShown() {
        appliance.put(page("1", Access.PUBLIC)
                .text(FILLER.repeat(1_000))
                .unquotedText("classified")
                .build());

        assertThat(firstHit("classified").snippet().text()).startsWith(FILLER).doesNotContain("classified");
    }

    @Test
    void itIsReadBackWholeAfterANewAcl() throws IOException {
        Document document = manual(new Random(4));
        Acl given = Acl.builder().permitUsers("bob").build();
        appliance.put(document);
        appliance.putAcl(document.url().toString(), given);

        try (IndexSnapshot snapshot = index.snapshot()) {
            assertThat(snapshot.document(document.url()))
                    .contains(document.toBuilder().access(given).build());
        }
    }

    @Test
    void itsPiecesAreNoRecordsAndGoWithIt() throws IOException {
        appliance.put(page("1", FILLER.repeat(1_000)));
        appliance.put(page("2", FILLER.repeat(1_000)));

        assertThat(Indexes.list(index, RecordFilter.Fixed.ALL)).containsExactly("1", "2");
        assertThat(Indexes.list(index, RecordFilter.Fixed.OUTDATED)).isEmpty();
        assertThat(appliance
                        .search(SearchRequest.of("note").withFacets(Facet.host()), Identity.anonymous())
                        .facets()
                        .get(Facet.host()))
                .containsExactly(new Facet.Count("example.com", 1));

        appliance.put(page("1", "A short note"));
        appliance.remove(SITE + "2");

        assertThat(Indexes.list(index, RecordFilter.Fixed.ALL)).containsExactly("1");
        assertThat(firstHit("note").snippet().text()).isEqualTo("A short note");
    }

    /** Each section names the next one's topic too, and has a mark of its own at a random place. */
    private static Document manual(Random random) {
        StringBuilder text = new StringBuilder();
        List<Section> sections = new ArrayList<>();
        for (int number = 0; number < SECTIONS; number++) {
            int start = text.length();
            text.append("Topic" + number + "\n")
                    .append(FILLER.repeat(random.nextInt(60)))
                    .append("Größe 😀 mark" + number + " stands before topic" + (number + 1) + ". ")
                    .append(FILLER.repeat(random.nextInt(60)));
            sections.add(new Section(
                    start, text.length(), List.of("Topic" + number), Optional.of(Section.Place.page(number + 1))));
            text.append('\n');
        }
        return page("1", Acl.builder().permitUsers("ann").build())
                .title("Manual")
                .text(text.toString(), sections)
                .unquotedText("unquoted")
                .metadata("Author", "Bob")
                .links(List.of(new Hyperlink(Indexes.url("2"), "next")))
                .build();
    }

    /** The same index, with the interface's own way of giving an excerpt. */
    private static SearchIndex withoutExcerpts(SearchIndex index) {
        return proxy(SearchIndex.class, (outer, method, arguments) -> {
            Object result = method.invoke(index, arguments);
            return result instanceof IndexSnapshot snapshot
                    ? proxy(
                            IndexSnapshot.class,
                            (inner, read, values) -> read.getName().equals("excerpt")
                                    ? InvocationHandler.invokeDefault(inner, read, values)
                                    : read.invoke(snapshot, values))
                    : result;
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
