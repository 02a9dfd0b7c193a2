package dev.latchkey.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A long list tries few of its lines, and answers as if it had tried each in turn. */
class LongListTest {
    private static final List<String> SCHEMES = List.of("http://", "https://", "HTTP://", "smb://", "");
    private static final List<String> PORTS = List.of("", "", "", ":80", ":443", ":8080");
    private static final List<String> HOSTS = List.of(
            "example.com",
            "Example.COM",
            "example.com.",
            "myexample.com",
            "ann@example.com",
            "bücher.example",
            "BÜCHER.example",
            "xn--bcher-kva.example",
            "ΟΔΟΣ1.example",
            "\uD801\uDC00.example",
            "[::1]");
    private static final List<String> PIECES = List.of(
            "/", "/", "a", "A", "ab", "b", ".pdf", ".PDF", " ", "%20", "é", "É", "e\u0301", "%C3%A9", "%c3%a9", "%2F",
            "%2f", "?", "=", "%3D", "%41", "%01", "%FF", "%", "~", "%7E", "İ", "Σ", "ς");
    private static final List<String> FORMS = List.of(
            "contains:%s",
            "contains:%s", "%s", "%s$", "^%s", "^%s$", "</>%s", "/%s", "regexp:%s", "regexpIgnoreCase:%s");

    /** Enough lines that match nothing to make any list a long one. */
    private static final PatternList PADDING = PatternList.of(
            IntStream.range(0, 40).mapToObj("contains:padding%d"::formatted).toArray(String[]::new));

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void namesTheLineThatTryingEachWould(long seed) {
        Random random = new Random(seed);
        int matches = 0;
        for (int round = 0; round < 20; round++) {
            List<String> urls = Stream.generate(() -> url(random)).limit(30).toList();
            List<UrlPattern> lines = lines(random, urls, 40);
            PatternList list =
                    PatternList.of(lines.stream().map(Object::toString).toArray(String[]::new));
            for (String url : urls) {
                Optional<String> first = lines.stream()
                        .filter(line -> line.matches(url))
                        .findFirst()
                        .map(Object::toString);
                assertThat(list.test(url).line().map(PatternLine::text)).as(url).isEqualTo(first);
                matches += first.isPresent() ? 1 : 0;
            }
        }
        assertThat(matches).as("of 600 URLs").isBetween(150, 575);
    }

    /** In a whole list, an earlier line that matches would hide the loss of a later one. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void skipsNoLineThatMatches(long seed) {
        Random random = new Random(seed);
        List<String> urls = Stream.generate(() -> url(random)).limit(200).toList();
        List<UrlPattern> lines = lines(random, urls, 500);
        KeywordFilter filter = filterOf(lines.stream().map(Object::toString));
        for (String url : urls) {
            List<UrlPattern> candidates = filter.candidates(new SplitUrl(url)).stream()
                    .mapToObj(lines::get)
                    .toList();
            assertThat(candidates)
                    .as(url)
                    .containsAll(
                            lines.stream().filter(line -> line.matches(url)).toList());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "contains:\\001, http://example.com/a%01",
        "contains:Example.com:443/é, https://example.com/%C3%A9",
        "contains:BÜCHER.example/, http://xn--bcher-kva.example/",
        "example.com/a%20b$, http://example.com.:8080/a b",
        "</>?a, http://example.com?a"
    })
    void findsALineWhoseTextIsNotInTheUrlAsGiven(String line, String url) {
        assertThat(PADDING.with(line).matches(url)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "contains:id=%d;, http://example.com/?id=777;",
        ".x%03d$, http://example.com/a.x777",
        "/team%d/, http://example.com/a/team777/b",
        "</>team%d/, http://example.com/team777/b",
        "host%d.example.com/, http://host777.example.com/a",
        "https://example.com/team%d/, https://example.com/team777/a",
        "^http://example.com/%d.html$, http://example.com/777.html",
        "example.com/%d.html$, http://example.com/777.html",
        "regexp:^http://example\\.com/team%d/, http://example.com/team777/1",
        "regexp:/team%d/\\d+, http://example.com/team777/1"
    })
    void triesOneLineOfAThousand(String form, String url) {
        KeywordFilter filter = filterOf(IntStream.range(0, 1_000).mapToObj(form::formatted));

        assertThat(filter.candidates(new SplitUrl(url)).stream()).containsExactly(777);
    }

    @Test
    void anExpressionRunsOutOfStepsOnlyIfNoEarlierLineMatches() {
        String costly = "regexp:(a*)*(a*)*\\1\\2b";
        String url = "http://example.com/" + "a".repeat(200);

        assertThat(PADDING.with("contains:aaa", costly).matches(url)).isTrue();
        assertThatExceptionOfType(UndecidedMatchException.class)
                .isThrownBy(() -> PADDING.with(costly, "contains:aaa").matches(url));
    }

    private static KeywordFilter filterOf(Stream<String> lines) {
        return new KeywordFilter(
                lines.map(line -> GsaSyntax.parse(line).keywords()).toList());
    }

    private static String url(Random random) {
        StringBuilder url = new StringBuilder(anyOf(SCHEMES, random) + anyOf(HOSTS, random) + anyOf(PORTS, random));
        url.append(random.nextInt(10) == 0 ? '?' : '/');
        for (int pieces = random.nextInt(6); pieces > 0; pieces--) {
            url.append(anyOf(PIECES, random));
        }
        return url.toString();
    }

    /** Each is a part of one of the URLs in some spelling, so that many match and many just fail to. */
    private static List<UrlPattern> lines(Random random, List<String> urls, int count) {
        List<UrlPattern> lines = new ArrayList<>();
        while (lines.size() < count) {
            String url = anyOf(urls, random);
            String spelled = anyOf(
                    List.of(url, url.toUpperCase(Locale.ROOT), anyOf(Respelling.all(new SplitUrl(url)), random)),
                    random);
            int from = random.nextBoolean() ? 0 : random.nextInt(spelled.length());
            int to = random.nextBoolean() ? spelled.length() : random.nextInt(from, spelled.length()) + 1;
            String line = anyOf(FORMS, random).formatted(spelled.substring(from, to));
            PatternList.parse(line, (refused, cause) -> {}).lines().stream()
                    .map(PatternLine::text)
                    .filter(text -> !text.startsWith("-") && to - from > 3)
                    .forEach(text -> lines.add(UrlPattern.gsa(text)));
        }
        return lines;
    }

    private static String anyOf(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
