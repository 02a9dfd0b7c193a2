package dev.latchkey.crawl.internal.visit;

import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.url.Url;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words of a page's title and text, without numbers and ids, which differ between two requests for the same notice. */
record Wording(Set<String> words) {
    private static final int MAX_CHARACTERS = 100_000;
    private static final Pattern ASCII_TOKEN = Pattern.compile("[\\w+/=:.-]++");
    private static final Pattern WORD = Pattern.compile("\\p{IsIdeographic}|[\\p{L}\\p{M}&&\\P{IsIdeographic}]++");

    static Wording of(String title, String text) {
        return new Wording(wordsIn(title + ' ' + text.substring(0, Math.min(text.length(), MAX_CHARACTERS))));
    }

    static Wording of(ExtractedPage page) {
        return of(page.extraction().title(), page.extraction().text());
    }

    /**
     * Whether two pages say the same, but for one word in the place of another and for what each may quote of its URL. A share of
     * their words would not do, since a site's menus make all its short pages nearly the same.
     */
    boolean isSameAs(Wording other, Url... quotable) {
        Set<String> quoted = new HashSet<>();
        for (Url url : quotable) {
            quoted.addAll(wordsIn(url.toString().replaceAll("\\P{Alpha}", " ") + ' ' + url.fileName()));
        }
        Wording mine = without(quoted);
        Wording theirs = other.without(quoted);
        int own = mine.countBeyond(theirs);
        return own == theirs.countBeyond(mine) && (own == 0 || (own == 1 && mine.words.size() > 2));
    }

    /** How many of its words another page lacks. */
    int countBeyond(Wording other) {
        return without(other.words).words.size();
    }

    private Wording without(Set<String> others) {
        return new Wording(words.stream().filter(word -> !others.contains(word)).collect(Collectors.toSet()));
    }

    private static Set<String> wordsIn(String text) {
        String withoutIds = ASCII_TOKEN
                .matcher(text)
                .replaceAll(token -> token.group().chars().anyMatch(Character::isDigit) ? " " : "$0");
        return WORD.matcher(withoutIds.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }
}
