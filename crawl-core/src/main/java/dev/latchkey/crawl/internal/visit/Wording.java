package dev.latchkey.crawl.internal.visit;

import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.url.Url;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The words of a page, without those that differ between two requests for the same notice: numbers, and the words of the URL, which
 * a notice may quote.
 */
record Wording(Set<String> title, Set<String> words) {
    private static final int MAX_CHARACTERS = 100_000;
    private static final double SAME = 0.9;
    private static final double RELATED = 0.5;
    private static final Pattern WORD = Pattern.compile("\\p{IsIdeographic}|[\\p{L}\\p{M}\\d&&\\P{IsIdeographic}]+");

    static Wording of(String title, String text) {
        return new Wording(
                wordsIn(title), wordsIn(title + ' ' + text.substring(0, Math.min(text.length(), MAX_CHARACTERS))));
    }

    static Wording of(ExtractedPage page) {
        return of(page.extraction().title(), page.extraction().text());
    }

    /** Whether two pages say the same, apart from what each may quote of its URL. */
    boolean isSameAs(Wording other, Url... quotable) {
        Set<String> quoted = new HashSet<>();
        for (Url url : quotable) {
            quoted.addAll(wordsIn(url + " " + url.fileName()));
        }
        return overlap(title, other.title, quoted) >= SAME && overlap(words, other.words, quoted) >= SAME;
    }

    /** Whether one could be an edited version of the other. */
    boolean resembles(Wording other) {
        return overlap(words, other.words, Set.of()) >= RELATED;
    }

    /** The share of all their words that both have. */
    private static double overlap(Set<String> one, Set<String> other, Set<String> ignored) {
        long all = Stream.concat(one.stream(), other.stream())
                .distinct()
                .filter(word -> !ignored.contains(word))
                .count();
        long shared = one.stream()
                .filter(word -> other.contains(word) && !ignored.contains(word))
                .count();
        return all == 0 ? 1 : (double) shared / all;
    }

    private static Set<String> wordsIn(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .filter(word -> word.chars().noneMatch(Character::isDigit))
                .collect(Collectors.toSet());
    }
}
