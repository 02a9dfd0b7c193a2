package dev.latchkey.benchmark;

import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.pattern.PatternList;
import java.util.List;
import java.util.stream.IntStream;

/** Tests the same URLs against a list of 10,000 patterns and against its first 1,000. One URL in ten matches, in both. */
final class LongPatternLists {
    private static final int LONG = 10_000;
    private static final int SHORT = 1_000;
    private static final int URLS = 10_000;

    private LongPatternLists() {}

    static void run(Bench bench) throws Exception {
        compare(bench, "`contains:` patterns", "contains:%s=", "https://www.example.com/%2$s?%1$s=1");
        compare(bench, "suffix patterns", ".%s$", "https://www.example.com/%2$s.%1$s");
        compare(bench, "host patterns", ".%s.example/", "https://www.%s.example/%s");
    }

    /** A line's form takes a word. A URL's form takes a word and a path. */
    private static void compare(Bench bench, String kind, String lineForm, String urlForm) throws Exception {
        Words words = new Words(1);
        List<String> urls = IntStream.range(0, URLS)
                .mapToObj(number -> urlForm.formatted(
                        word(number % 10 == 0 ? number / 10 : LONG + number),
                        words.next(6).replace(' ', '/')))
                .toList();
        PatternList longList = list(lineForm, LONG);
        PatternList shortList = list(lineForm, SHORT);
        Bench.Side withLong = () -> test(longList, urls);
        Bench.Side withShort = () -> test(shortList, urls);
        // The first race warms the JVM.
        bench.race(withLong, withShort);
        Bench.Race race = bench.race(withLong, withShort);
        Bench.print(
                "10,000 URLs against 10,000 " + kind + ": times as long",
                race.ours(),
                "1,000 patterns " + race.other(),
                race.ours().median() / race.other().median(),
                Target.atMost(2));
    }

    private static PatternList list(String form, int lines) {
        return PatternList.of(IntStream.range(0, lines)
                .mapToObj(number -> form.formatted(word(number)))
                .toArray(String[]::new));
    }

    /** All have the same length, so none is a part of another. */
    private static String word(int number) {
        return Words.ofRank(100_000 + number);
    }

    private static double test(PatternList list, List<String> urls) throws Exception {
        return Bench.time(
                () -> Bench.require(urls.stream().filter(list::matches).count(), URLS / 10L, "matches"));
    }
}
