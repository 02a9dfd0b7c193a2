package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest extends SearchFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            parental leave             | 1 2
            "parental leave"           | 1
            parental-leave             | 1
            leave -parental            | 3
            leave -"parental leave"    | 2 3
            leave sick OR paid         | 1 3
            leave & (sick)             | 3
            sick AND leave             | 3
            "to be"                    | 2
            title:leave*               | ''
            ?! -leave                  | ''
            """)
    void findsWordsPhrasesAlternativesAndExceptions(String query, String expected) {
        appliance.put(
                page("1", "Paid parental leave"),
                page("2", "Leave to be parental"),
                page("3", "Sick leave"),
                page("4", "x"));

        assertThat(find(query).stream().sorted().collect(Collectors.joining(" ")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            policy            | Our POLICIES             | true
            run               | She was running          | true
            manager           | The manager’s desk       | true
            don't             | Don’t panic              | true
            brien             | Ask O'Brien              | true
            don't             | Donʼt panic              | true
            don't             | Don‘t panic              | true
            don               | Don't panic              | false
            arte              | Storia dell’arte         | true
            dell'arte         | Storia dell’arte         | true
            istanbul          | İstanbul'da              | true
            пам'ять           | памʼять                  | true
            leave             | sick\u200Bleave          | true
            محمد              | مُحَمَّد                     | true
            محمد              | محـــمد                  | true
            שלום              | שָׁלוֹם                     | true
            2026              | ٢٠٢٦                     | true
            2569              | พ.ศ.๒๕๖๙                 | true
            CO2               | CO₂ levels               | true
            iii               | 第Ⅲ章                    | true
            葛飾               | 葛\uDB40\uDD00飾区         | true
            cafe              | Le Café                  | true
            café              | The cafe                 | true
            résumé            | re\u0301sume\u0301       | true
            strasse           | Straße                   | true
            οδος              | ΟΔΌΣ                     | true
            office            | ｏﬃｃｅ                    | true
            hyphenation       | hyphen\u00ADation        | true
            HashMap           | java.util.HashMap        | true
            budget            | budget_2026.xlsx         | true
            東京               | 私は東京都に住んでいます     | true
            東京               | 京都の東                   | false
            猫                 | 我的猫很可爱                | true
            データ              | ﾃﾞｰﾀベースの設計            | true
            서울               | 서울에서 만나요              | true
            Java              | Java言語                  | true
            हिन्दी              | हिन्दी भाषा                 | true
            new               | The news                 | false
            leaf              | leave                    | false
            """)
    void readsWordsAsPeopleMeanThem(String query, String text, boolean found) {
        appliance.put(page("1", text));

        assertThat(find(query)).hasSize(found ? 1 : 0);
    }

    @Test
    void aTitleOutweighsMentionsInTheText() {
        appliance.put(
                page("mentions", "vacuum, vacuum and vacuum again"),
                page("titled", Access.PUBLIC)
                        .title("Vacuum")
                        .text("Reclaims storage")
                        .build(),
                page("other", "Nothing here"));

        assertThat(find("vacuum")).containsExactly("titled", "mentions");
    }

    @Test
    void findsMetadataAndFileNamesButNotPageSettings() {
        appliance.put(page("floor-plan.png", Access.PUBLIC)
                .metadata("keywords", "north wing")
                .metadata("room", "lobby")
                .metadata("viewport", "width=device-width")
                .build());

        assertThat(find("\"floor plan\" lobby")).hasSize(1);
        assertThat(find("\"wing lobby\"")).isEmpty();
        assertThat(find("width")).isEmpty();
    }

    @Test
    void findsAFileByItsWholeNameButNotByItsExtensionAlone() {
        appliance.put(
                page("budget_2026.xlsx", "figures"),
                page("budget_2026.pdf", "summary"),
                page("plan.xlsx", Access.PUBLIC)
                        .metadata("topic", "budget 2026")
                        .build());

        assertThat(find("Budget_2026.XLSX")).containsExactly("budget_2026.xlsx");
        assertThat(find("budget -budget_2026.pdf")).containsExactlyInAnyOrder("budget_2026.xlsx", "plan.xlsx");
        assertThat(find("intext:budget_2026.xlsx")).isEmpty();
        assertThat(find("xlsx OR .xlsx")).isEmpty();
    }

    @Test
    void aHitDescribesItsDocument() {
        Instant date = Instant.parse("1969-07-20T20:17:00Z");
        appliance.put(page("Moon landing.pdf", Access.PUBLIC)
                .title("")
                .mediaType("Application/PDF; version=1.7")
                .date(date)
                .metadata("Author", "NASA")
                .build());

        Hit hit = firstHit("moon");

        assertThat(hit.url()).isEqualTo(SITE + "Moon%20landing.pdf");
        assertThat(hit.title()).isEqualTo("Moon landing.pdf");
        assertThat(hit.mediaType()).isEqualTo("application/pdf");
        assertThat(hit.date()).contains(date);
        assertThat(hit.metadata().first("author")).contains("NASA");
        assertThat(hit.secure()).isFalse();
    }

    @Test
    void pagesThroughEveryHitOnce() {
        appliance.put(IntStream.range(0, 25)
                .mapToObj(number -> page("p" + number, "word " + number))
                .toList());
        List<String> seen = new ArrayList<>();
        List<Integer> sizes = new ArrayList<>();

        for (Optional<SearchRequest> next = Optional.of(SearchRequest.of("word")); next.isPresent(); ) {
            SearchResults page = appliance.search(next.get(), Identity.anonymous());
            assertThat(page.total()).hasValue(25);
            seen.addAll(names(page));
            sizes.add(page.hits().size());
            next = page.nextPage();
        }

        assertThat(sizes).containsExactly(10, 10, 5);
        assertThat(seen).doesNotHaveDuplicates().isSorted();
        assertThat(appliance.search(SearchRequest.of("word").offset(30), Identity.anonymous()))
                .isEmpty();
    }

    @Test
    void anyTextIsAValidQuery() {
        appliance.put(page("1", "a b 東 x"));
        String[] pieces = {
            "a",
            "b",
            " ",
            "\"",
            "-",
            "OR",
            " OR ",
            "(",
            ":",
            "*",
            "\\",
            "\0",
            "\uD800",
            "東",
            "😀",
            "\u0301",
            "'",
            "..",
            "site:",
            "inmeta:",
            "=",
            "~",
            "%",
            "info:",
            "daterange:",
            "allinurl:",
            "/"
        };
        Random random = new Random(2);
        int found = 0;

        for (int round = 0; round < 3_000; round++) {
            found += find(random.ints(random.nextInt(9), 0, pieces.length)
                            .mapToObj(piece -> pieces[piece])
                            .collect(Collectors.joining()))
                    .size();
        }

        assertThat(found).isBetween(100, 2_900);
    }

    @Test
    void takesAsManyWordsAsTheLengthLimitAllows() {
        String words = IntStream.range(0, 1024)
                .mapToObj(word -> Character.toString(0x4E00 + word) + " ")
                .collect(Collectors.joining());
        appliance.put(page("1", words));

        assertThat(find(words)).hasSize(1);
        assertThat(find(words.substring(0, 800).replace(" ", " OR "))).hasSize(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> find(words + "x"))
                .withMessageContaining("queryLength of 2048");
    }

    @Test
    void refusesAPagePastTheWindow() {
        SearchRequest request = SearchRequest.of("a").offset(Integer.MAX_VALUE);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> appliance.search(request, Identity.anonymous()))
                .withMessageContaining("resultWindow of 1000");
    }
}
