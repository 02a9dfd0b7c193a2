package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.search.Hit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Guards the default ranking as a whole. Each page of a seeded site is about two words of a topic that it shares with others, and is
 * asked for in the ways that people do. The floors lie a little below what is reached.
 */
class RelevanceTest {
    private static final int TOPICS = 30;
    private static final int PAGES_PER_TOPIC = 10;
    private static final int WORDS_PER_TOPIC = 12;
    private static final int COMMON_WORDS = 300;

    private record Page(String url, int topic, String first, String second, String detail) {}

    private static final Random RANDOM = new Random(7);
    private static final List<Page> PAGES = IntStream.range(0, TOPICS * PAGES_PER_TOPIC)
            .mapToObj(RelevanceTest::page)
            .toList();

    @AutoClose
    private static final Appliance SITE =
            Appliance.builder().index(LuceneIndex.inMemory()).build();

    @BeforeAll
    static void putPages() {
        SITE.put(PAGES.stream().map(RelevanceTest::write).toList());
    }

    static Stream<Arguments> waysToAsk() {
        return Stream.of(
                asked("its subject", 0.95, page -> page.first() + ' ' + page.second()),
                asked("other forms of that", 0.86, page -> page.second() + "s " + page.first() + "ing"),
                asked("a misspelling", 0.95, page -> page.first() + "q " + page.second()),
                asked(
                        "a question with words that it lacks",
                        0.89,
                        page -> "how do I " + word(0) + " the " + page.first() + " for a " + page.detail() + " "
                                + word(1) + " tomorrow?"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("waysToAsk")
    void aPageRanksHighWhenItIsAskedForBy(String way, double floor, Function<Page, String> query) {
        double meanReciprocalRank = PAGES.stream()
                .mapToDouble(page -> {
                    int place = SITE.search(query.apply(page), Identity.anonymous()).hits().stream()
                            .map(Hit::url)
                            .toList()
                            .indexOf(page.url());
                    return place < 0 ? 0 : 1.0 / (place + 1);
                })
                .average()
                .orElseThrow();

        assertThat(meanReciprocalRank).isGreaterThan(floor);
    }

    private static Arguments asked(String way, double floor, Function<Page, String> query) {
        return Arguments.of(way, floor, query);
    }

    private static Page page(int number) {
        int topic = number % TOPICS;
        int first = number / TOPICS;
        return new Page(
                "test://site/" + number,
                topic,
                wordOf(topic, first),
                wordOf(topic, first + 1),
                word(COMMON_WORDS + TOPICS * WORDS_PER_TOPIC + RANDOM.nextInt(TOPICS)));
    }

    /** Half of the pages name their subject in the title. All have it once as a phrase, and use the topic's other words too. */
    private static Document write(Page page) {
        String subject = page.first() + ' ' + page.second();
        List<String> words = new ArrayList<>(List.of(subject, page.detail(), page.first(), page.second()));
        for (int left = 20 + RANDOM.nextInt(400); left > 0; left--) {
            words.add(
                    RANDOM.nextInt(20) == 0
                            ? wordOf(page.topic(), RANDOM.nextInt(WORDS_PER_TOPIC))
                            : word((int) Math.pow(COMMON_WORDS, RANDOM.nextDouble()) - 1));
        }
        Collections.shuffle(words, RANDOM);
        return Document.builder(page.url(), Access.PUBLIC)
                .language("en")
                .title(RANDOM.nextBoolean() ? subject : word(RANDOM.nextInt(COMMON_WORDS)))
                .text(String.join(" ", words))
                .build();
    }

    private static String wordOf(int topic, int number) {
        return word(COMMON_WORDS + topic * WORDS_PER_TOPIC + number);
    }

    /** Each is its own stem. */
    private static String word(int number) {
        StringBuilder word = new StringBuilder();
        Integer.toString(number)
                .chars()
                .forEach(digit ->
                        word.append("bdfgkmprtv".charAt(digit - '0')).append("aoaoaououu".charAt(digit - '0')));
        return word.append("rk").toString();
    }
}
