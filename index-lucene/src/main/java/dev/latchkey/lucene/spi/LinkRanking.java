package dev.latchkey.lucene.spi;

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
    private static final double WEIGHT = 0.2;

    /** A match with the score of its words. */
    public record Scored(Url url, float score) {}

    /** See {@code IndexSnapshot.inlinks}. */
    public interface Inlinks {
        Map<Url, Integer> count(List<Url> targets, int max) throws IOException;
    }

    private LinkRanking() {}

    /** The matches must be the first {@link #WINDOW} or more, if there are so many. */
    public static List<Url> rank(List<Scored> matches, Inlinks inlinks) throws IOException {
        List<Scored> best = matches.subList(0, Math.min(WINDOW, matches.size()));
        boolean isRanked = best.size() > 1 && best.get(0).score() > 0;
        Map<Url, Integer> counts =
                isRanked ? inlinks.count(best.stream().map(Scored::url).toList(), MAX_INLINKS) : Map.of();

        Comparator<Scored> byScore = Comparator.comparingDouble(match ->
                -match.score() * (1 + WEIGHT * Math.log1p(counts.getOrDefault(match.url(), 0))));
        return Stream.concat(best.stream().sorted(byScore), matches.stream().skip(best.size()))
                .map(Scored::url)
                .toList();
    }
}
