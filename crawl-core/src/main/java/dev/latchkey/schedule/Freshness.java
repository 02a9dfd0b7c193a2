package dev.latchkey.schedule;

import dev.latchkey.pattern.PatternList;
import dev.latchkey.url.Url;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How soon a continuous crawl returns to a URL. The interval starts at a day. It is halved when the URL has changed, and
 * grows by half when it has not. A file's permissions are cheap to read, and are checked after the shortest interval. Immutable.
 */
public final class Freshness {
    private static final Duration FIRST = Duration.ofDays(1);
    private static final Duration FREQUENT = Duration.ofHours(1);
    private static final Duration INFREQUENT = Duration.ofDays(90);
    private static final int MOST_DOUBLINGS = 10;

    /** The waits after a page is lost, in shortest intervals. By default, none in the first three hours is over 45 minutes. */
    private static final List<Integer> AFTER_LOSS = List.of(1, 2, 3, 3, 3, 16, 64);

    private record Fixed(PatternList patterns, Duration interval) {}

    private final Duration shortest;
    private final Duration longest;
    private final PatternList frequent;
    private final PatternList infrequent;
    private final PatternList refetched;
    private final List<Fixed> fixed;

    private Freshness(
            Duration shortest,
            Duration longest,
            PatternList frequent,
            PatternList infrequent,
            PatternList refetched,
            List<Fixed> fixed) {
        this.fixed = fixed;
        this.shortest = shortest;
        this.longest = longest;
        this.frequent = frequent;
        this.infrequent = infrequent;
        this.refetched = refetched;
    }

    /** Intervals from 15 minutes to 7 days, and no patterns. */
    public static Freshness defaults() {
        return new Freshness(
                Duration.ofMinutes(15),
                Duration.ofDays(7),
                PatternList.of(),
                PatternList.of(),
                PatternList.of(),
                List.of());
    }

    /** Other bounds for the intervals. */
    public Freshness between(Duration shortest, Duration longest) {
        checkIntervals(shortest, longest);
        return new Freshness(shortest, longest, frequent, infrequent, refetched, fixed);
    }

    /** Visits the URLs that match these GSA patterns at exactly this interval, whatever else is set. The first such call to match counts. */
    public Freshness crawlEvery(Duration interval, String... patterns) {
        checkIntervals(interval, interval);
        List<Fixed> more = new ArrayList<>(fixed);
        more.add(new Fixed(PatternList.of(patterns), interval));
        return new Freshness(shortest, longest, frequent, infrequent, refetched, List.copyOf(more));
    }

    /** Visits the URLs that match these GSA patterns at least every hour. */
    public Freshness crawlFrequently(String... patterns) {
        return new Freshness(shortest, longest, frequent.with(patterns), infrequent, refetched, fixed);
    }

    /** Visits the URLs that match these GSA patterns every 90 days, unless they are crawled frequently too. */
    public Freshness crawlInfrequently(String... patterns) {
        return new Freshness(shortest, longest, frequent, infrequent.with(patterns), refetched, fixed);
    }

    /** Never asks conditionally for the URLs that match these GSA patterns, as for a server whose 304 is wrong. */
    public Freshness alwaysRefetch(String... patterns) {
        return new Freshness(shortest, longest, frequent, infrequent, refetched.with(patterns), fixed);
    }

    /** The interval after a visit, from the one before it, if there was one. */
    public Duration adapt(Url url, Optional<Duration> before, boolean changed) {
        return bound(
                url,
                before.map(last -> changed
                                ? last.dividedBy(2)
                                : last.multipliedBy(3).dividedBy(2))
                        .orElse(FIRST));
    }

    /** An interval brought within what is set for a URL. */
    public Duration bound(Url url, Duration interval) {
        Duration bounded = least(longest, interval.compareTo(shortest) < 0 ? shortest : interval);
        return setFor(url).orElse(matches(frequent, url) ? least(bounded, FREQUENT) : bounded);
    }

    /** How soon to return to an indexed URL with this usual interval. A file's turn comes sooner, unless a pattern sets its interval. */
    public Duration untilRecheck(Url url, Duration usual) {
        return url.isFile() && setFor(url).isEmpty() ? least(shortest, usual) : usual;
    }

    /** How soon to ask for a page again that has been out of the index for so many visits, in case its server was at fault. */
    public Duration afterLoss(int visits, Duration usual) {
        return visits > AFTER_LOSS.size() ? usual : least(usual, shortest.multipliedBy(AFTER_LOSS.get(visits - 1)));
    }

    /** How soon to try again after so many failures in a row: it doubles from the shortest interval up to the usual one. */
    public Duration afterFailures(int failures, Duration usual) {
        return least(usual, shortest.multipliedBy(1L << Math.min(failures - 1, MOST_DOUBLINGS)));
    }

    /**
     * Whether a URL that was last read whole so long ago may be asked for conditionally. A 304 can conceal new headers, so
     * it is believed only for the longest interval.
     */
    public boolean trustsVersion(Url url, Duration age) {
        return (!url.isWeb() || age.compareTo(longest) < 0) && !matches(refetched, url);
    }

    private Optional<Duration> setFor(Url url) {
        for (Fixed rule : fixed) {
            if (matches(rule.patterns(), url)) {
                return Optional.of(rule.interval());
            }
        }
        return matches(infrequent, url) && !matches(frequent, url) ? Optional.of(INFREQUENT) : Optional.empty();
    }

    private static void checkIntervals(Duration shortest, Duration longest) {
        if (shortest.toMillis() < 1 || shortest.compareTo(longest) > 0 || longest.toDays() > 3_650) {
            throw new IllegalArgumentException(
                    "Intervals run from above zero to at most ten years, the shortest first");
        }
    }

    private static boolean matches(PatternList patterns, Url url) {
        return patterns.surelyMatches(url.toString());
    }

    private static Duration least(Duration one, Duration other) {
        return one.compareTo(other) <= 0 ? one : other;
    }
}
