package dev.latchkey.lucene.spi;

import dev.latchkey.query.Boost;
import dev.latchkey.query.Order;
import dev.latchkey.query.Signal;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Ranks the best matches of one search anew, by what costs too much to be worked out for all: the {@linkplain ScoreParts refinements}
 * of its words, and the number of pages that link to each. Neither lowers a score, so the other matches stay behind them.
 */
public record Reranking<Q>(Index<Q> index, ScoreParts<Q> parts, Order order) {
    private static final int WINDOW = 50;
    private static final int MAX_INLINKS = 100;
    private static final double WEIGHT_OF_LINKS = 0.1;

    /** A match with the score that the query itself gives it. */
    public record Scored(Url url, float score) {}

    /** What is asked of an index about one selection in one order. */
    public interface Index<Q> {
        List<Scored> first(int limit) throws IOException;

        /** The scores that a query gives to some of the matches. Those that it does not match are left out. */
        Map<Url, Float> score(Q query, List<Url> urls) throws IOException;

        /** A query with the order's boosts. */
        Q boosted(Q query) throws IOException;

        /** The query for the documents that a boost applies to. */
        Q documentsOf(Boost boost) throws IOException;

        /** See {@link dev.latchkey.index.IndexSnapshot#inlinks}. */
        Map<Url, Integer> inlinks(List<Url> targets, int max) throws IOException;
    }

    /** See {@link dev.latchkey.index.IndexSnapshot#top}. */
    public List<Url> top(int limit) throws IOException {
        List<Scored> matches = index.first(applies() ? Math.max(limit, WINDOW) : limit);
        List<Url> window = windowOf(matches);
        Optional<Q> refinement = parts.refinement().filter(any -> !window.isEmpty());
        Map<Url, Float> points = refinement.isEmpty() ? Map.of() : index.score(index.boosted(refinement.get()), window);
        Map<Url, Integer> inlinks = inlinksTo(window);
        Comparator<Scored> byScore =
                Comparator.comparingDouble(match -> -(match.score() + points.getOrDefault(match.url(), 0f))
                        * factorOf(inlinks.getOrDefault(match.url(), 0)));
        return Stream.concat(
                        matches.stream().limit(window.size()).sorted(byScore),
                        matches.stream().skip(window.size()))
                .map(Scored::url)
                .limit(limit)
                .toList();
    }

    /** See {@link dev.latchkey.index.IndexSnapshot#signalsOf}. */
    public List<List<Signal>> signalsOf(List<Url> urls) throws IOException {
        List<Url> window = windowOf(index.first(WINDOW));
        List<Url> refined = urls.stream().filter(window::contains).toList();
        Map<Url, List<Signal>> byUrl = new HashMap<>();
        BiConsumer<Url, Signal> add =
                (url, signal) -> add(byUrl.computeIfAbsent(url, first -> new ArrayList<>()), signal);
        for (ScoreParts.Part<Q> part : parts.all()) {
            index.score(part.query(), part.isRefinement() ? refined : urls)
                    .forEach((url, points) -> add.accept(url, new Signal(part.kind(), part.subject(), points)));
        }
        for (Boost boost : order.boosts()) {
            Signal signal = new Signal(Signal.Kind.BOOST, boost.describe(), boost.factor());
            index.score(index.documentsOf(boost), urls).keySet().forEach(url -> add.accept(url, signal));
        }
        inlinksTo(refined)
                .forEach((url, pages) -> add.accept(
                        url, new Signal(Signal.Kind.LINKS, pages == 1 ? "1 page" : pages + " pages", factorOf(pages))));
        return urls.stream().map(url -> byUrl.getOrDefault(url, List.of())).toList();
    }

    /** A query without words gives no scores to add to. */
    private boolean applies() {
        return order.key() == Order.Key.RELEVANCE && !parts.all().isEmpty();
    }

    private List<Url> windowOf(List<Scored> matches) {
        return applies() ? matches.stream().limit(WINDOW).map(Scored::url).toList() : List.of();
    }

    private Map<Url, Integer> inlinksTo(List<Url> urls) throws IOException {
        return urls.isEmpty() ? Map.of() : index.inlinks(urls, MAX_INLINKS);
    }

    /** The points of a word's stem and of its very form make one signal. */
    private static void add(List<Signal> signals, Signal more) {
        for (int place = 0; place < signals.size() && !more.kind().isFactor(); place++) {
            Signal known = signals.get(place);
            if (known.kind() == more.kind() && known.subject().equals(more.subject())) {
                signals.set(place, new Signal(known.kind(), known.subject(), known.value() + more.value()));
                return;
            }
        }
        signals.add(more);
    }

    private static double factorOf(int inlinks) {
        return 1 + WEIGHT_OF_LINKS * Math.log1p(inlinks);
    }
}
