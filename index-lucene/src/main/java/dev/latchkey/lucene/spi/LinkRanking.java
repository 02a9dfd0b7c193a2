package dev.latchkey.lucene.spi;

import dev.latchkey.query.Signal;

import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Raises those of a search's best matches that many pages link to. Links are counted for each search, among what its reader may see. */
public final class LinkRanking {
    /** So many matches are ranked anew. The rest keep their order, so that pages of results never overlap. */
    public static final int WINDOW = 30;

    private static final int MAX_INLINKS = 100;
    private static final double WEIGHT = 0.1;

    /** A match with the score of its words. */
    public record Scored(Url url, float score) {}

    /** See {@code IndexSnapshot.inlinks}. */
    public interface Inlinks {
        Map<Url, Integer> count(List<Url> targets, int max) throws IOException;
    }

    private LinkRanking() {}

    /** The matches must be the first {@link #WINDOW} or more, if there are so many. Without links they keep their order. */
    public static List<Url> rank(List<Scored> matches, Inlinks inlinks) throws IOException {
        List<Scored> best = matches.subList(0, Math.min(WINDOW, matches.size()));
        Map<Url, Integer> counts = countsFor(matches, inlinks);
if (counts.isEmpty()) {
    return matches.stream().map(Scored::url).toList();
}

        Comparator<Scored> byScore = Comparator.comparingDouble(match ->
                -match.score() * factorOf(counts.getOrDefault(match.url(), 0)));
        return Stream.concat(best.stream().sorted(byScore), matches.stream().skip(best.size()))
                .map(Scored::url).toList(); }

/** The number of linking pages that counts for each of the same matches. */
public static Map<Url, Integer> countsFor(List<Scored> matches, Inlinks inlinks) throws IOException {
    boolean isRanked = matches.size() > 1 && matches.get(0).score() > 0;
    return isRanked ? inlinks.count(matches.stream().limit(WINDOW).map(Scored::url).toList(), MAX_INLINKS) : Map.of();
}

static Signal signalOf(int pages) {
    return new Signal(Signal.Kind.LINKS, pages == 1 ? "1 page" : pages + " pages", factorOf(pages));
}

private static double factorOf(int pages) {
    return 1 + WEIGHT * Math.log1p(pages);
} }
