package dev.latchkey.crawl.internal.frontier;

import dev.latchkey.crawl.internal.read.Digests;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Recognises link spaces without an end. A page that seems to be in one is still indexed, and only its links are left, so
 * that a wrong guess loses little. Folders and shares have an end, whatever their names.
 */
public record InfiniteSpaces(Frontier frontier) {
    private static final String CAUSE = "it seems to be in an infinite space";

    private static final int REPEATS = 3;
    private static final int MAX_CYCLE = 8;
    private static final int MAX_COPIES = 10;
    private static final int MAX_LOOKALIKES = 1_000;
    private static final int MAX_COMBINED_LISTS = 20;
    private static final int SUSPICIOUS_DEPTH = 30;

    /** Parameter values, and path parts that look like a session's identifier. */
    private static final Pattern VARIABLE =
            Pattern.compile("(?<==)[^&;]*+|(?<![\\w-])(?=[a-zA-Z]*+\\d)(?:[a-zA-Z\\d]{16,}+|[\\p{XDigit}-]{36})");

    private static final Pattern NUMBERS_AND_DATES = Pattern.compile(
            "(?i)\\b(?:[a-z]*+\\d\\w*+|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+\\b)\\W*+");

    /** Why a URL is not worth fetching: a run of folders three times in a row, or one parameter and value three times. */
    public static Optional<String> repetitionIn(Url url) {
        if (url.isFile()) {
            return Optional.empty();
        }
        List<String> folders = List.of(url.path().split("/", -1));
        for (int length = 1; length <= MAX_CYCLE; length++) {
            int alike = 0;
            for (int index = length; index < folders.size() - 1; index++) {
                alike = folders.get(index).equals(folders.get(index - length)) ? alike + 1 : 0;
                // One name may well stand three times, as in a date; the default patterns see to that case.
                if (alike >= (length == 1 ? 2 * REPEATS : (REPEATS - 1) * length)) {
                    return Optional.of(CAUSE + ": its path repeats itself");
                }
            }
        }
        int query = url.toString().indexOf('?');
        Map<String, Integer> parameters = new HashMap<>();
        if (query >= 0) {
            List.of(url.toString().substring(query + 1).split("[&;?]+", -1))
                    .forEach(pair -> parameters.merge(pair, 1, Integer::sum));
        }
        boolean repeats = !parameters.isEmpty() && Collections.max(parameters.values()) >= REPEATS;
        return repeats ? Optional.of(CAUSE + ": its query repeats itself") : Optional.empty();
    }

    /** Why a page's links are not worth following, judging by the pages before it. */
    public Optional<String> lookalikesOf(Link link, String text) {
        if (link.url().isFile()) {
            return Optional.empty();
        }
        String url = link.url().toString();
        String family = mayVary(link.url()) ? VARIABLE.matcher(url).replaceAll("") : url;
        boolean varies = !family.equals(url) || url.indexOf('?') >= 0;
        if (varies && !tryAcquire("copies", MAX_COPIES, family, text, link)) {
            return Optional.of(
                    CAUSE + ": its text was seen under " + MAX_COPIES + " URLs that differ only in parameters");
        }
        if ((varies || link.depth() > SUSPICIOUS_DEPTH)
                && !tryAcquire("lookalikes", MAX_LOOKALIKES, blur(family), blur(text), link)) {
            return Optional.of(CAUSE + ": " + MAX_LOOKALIKES + " pages before it differ only in numbers and dates");
        }
        return Optional.empty();
    }

    /** Why a list's facets are not worth following, judging by the lists before it. */
    public Optional<String> combinationsOf(Link link, Facets facets) {
        int limit = facets.narrows() ? MAX_COMBINED_LISTS : MAX_LOOKALIKES;
        return facets.links().isEmpty()
                        || !facets.combined()
                        || tryAcquire("facets", limit, facets.list(), String.valueOf(limit), link)
                ? Optional.empty()
                : Optional.of(CAUSE + ": " + limit + " pages before it combine the same list's filters");
    }

    private boolean tryAcquire(String purpose, int limit, String family, String text, Link link) {
        return frontier.tryAcquire(new CrawlState.Quota(purpose, Digests.of(purpose, family, text), limit), link.url());
    }

    /** Spares most URLs the expression. A host is the same for all of a space's pages. */
    private static boolean mayVary(Url url) {
        String text = url.toString();
        for (int index = url.origin().length(); index < text.length(); index++) {
            if (text.charAt(index) == '=' || Character.isDigit(text.charAt(index))) {
                return true;
            }
        }
        return false;
    }

    private static String blur(String text) {
        return NUMBERS_AND_DATES.matcher(text).replaceAll("");
    }
}
