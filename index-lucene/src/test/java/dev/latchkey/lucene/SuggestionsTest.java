package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.limits.Limits;
import dev.latchkey.search.CachedCopy;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuggestionsTest extends SearchFixture {
    private static final Identity VISITOR = Identity.anonymous();

    @BeforeEach
    void putDocuments() {
        appliance.put(
                page("1", "Parental leave policies"),
                page("2", "Parking policies at the Café"),
                page("3", "Parking for the organization"),
                page("shy", Access.PUBLIC).text("parsnip").noSnippet(true).build(),
                page("unkept", Access.PUBLIC)
                        .text("news")
                        .unquotedText("parrot")
                        .noArchive(true)
                        .build());
        appliance.put(IntStream.range(0, 30)
                .mapToObj(number -> page("s" + number, Access.SECURE)
                        .text("parachute leaven")
                        .build())
                .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Par                    | [parking, parental]
            caf                    | [café]
            leave par              | [leave parental]
            leave OR par           | [leave OR parking, leave OR parental]
            -leave par             | [-leave parking, -leave parental]
            "parental l            | ["parental leave]
            "par                   | ["parking, "parental]
            site:example.com org   | [site:example.com organization]
            allintext: par         | [allintext: parking, allintext: parental]
            -leave "par            | [-leave "parking, -leave "parental]
            site:par               | []
            'par '                 | []
            ''                     | []
            """)
    void completesFromVisibleWordsThatFitTheRest(String typed, String completions) {
        assertThat(appliance.complete(typed, VISITOR)).hasToString(completions);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            hyphen\u00ADation | hyphenat | [hyphenation]
            word word\u200E   | wo       | [word]
            ﬁnance            | fin      | [finance]
            finance           | ﬁn       | [finance]
            don’t don't       | don      | [don't]
            don't             | don’t    | [don't]
            İstanbul          | ist      | [istanbul]
            istanbul          | İst      | [istanbul]
            O'Brien           | O'Br     | [O'brien]
            ที่                 | ท        | []
            """)
    void suggestsAWordAsItIsTypedAndNotAsItWasTypeset(String text, String typed, String completions) {
        appliance.put(page("typeset", text));

        assertThat(appliance.complete(typed, VISITOR)).hasToString(completions);
    }

    @Test
    void aWordOfManyApostrophesFitsTheStack() {
        String typed = "a'".repeat(30_000) + "a";
        try (Appliance generous = Appliance.builder()
                .index(LuceneIndex.inMemory())
                .limits(Limits.builder().queryLength(65_536).build())
                .build()) {
            generous.put(page("1", "Parking"));

            assertThat(generous.complete(typed, VISITOR)).isEmpty();
            assertThat(generous.didYouMean(typed, VISITOR)).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            parentl laeve                   | parental leave
            Parking polcies                 | Parking policies
            "organizaton" -parkng site:leav | "organization" -parkng site:leav
            leaven                          | leave
            policy cafe                     |
            parachut                        |
            parsnp parot                    |
            """)
    void correctsOnlyWordsThatFindNothing(String typed, String corrected) {
        assertThat(appliance.didYouMean(typed, VISITOR).orElse(null)).isEqualTo(corrected);
    }

    @Test
    void anyTextCanBeCompletedAndCorrected() {
        int[] scripts = {'a', 'а', 0x4E00, 0xAC00, 0x20000};
        Random random = new Random(1);
        for (int round = 0; round < 40; round++) {
            int first = scripts[round % scripts.length];
            int[] letters = random.ints(first > 0xFFFF ? 20 : 40, first, first + (first < 0x4E00 ? 26 : 11_000))
                    .toArray();
            String word = new String(letters, 0, letters.length);

            assertThat(appliance.didYouMean(word, VISITOR)).isEmpty();
            assertThat(appliance.complete(word, VISITOR)).isEmpty();
        }
        assertThat(appliance.didYouMean("a'".repeat(1_024), VISITOR)).isEmpty();
    }

    @Test
    void servesACachedCopyUnlessThePageForbidsIt() {
        assertThat(appliance.cachedCopy(SITE + "1#top", VISITOR).map(CachedCopy::text))
                .contains("Parental leave policies");
        assertThat(appliance.cachedCopy(SITE + "shy", VISITOR)).isEmpty();
        assertThat(appliance.cachedCopy(SITE + "unkept", VISITOR)).isEmpty();
        assertThat(appliance.cachedCopy("not a URL", VISITOR)).isEmpty();
        assertThat(firstHit("news").cached()).isFalse();
        assertThat(firstHit("parental").cached()).isTrue();
    }
}
