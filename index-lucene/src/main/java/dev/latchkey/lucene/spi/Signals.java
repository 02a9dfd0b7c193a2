package dev.latchkey.lucene.spi;

import dev.latchkey.query.Boost;
import java.util.function.BiConsumer;
import java.util.Optional;
import java.io.IOException;
import dev.latchkey.query.Signal;
import java.util.List;
import java.util.function.Supplier;
import dev.latchkey.url.Url;
import java.util.HashMap;
import java.util.ArrayList;
import java.util.Map;
import java.util.LinkedHashSet;

/** Collects the parts of a translated query that add to a score, so that a rank can be explained. */
public final class Signals<Q> {
    /** Scores some documents of one index. */
    public interface Scorer<Q> {
        /** Leaves out those that do not match. */
        Map<Url, Float> score(Q query) throws IOException;
    }

    private record Part<Q>(Signal.Kind kind, String subject, Q query) {}

    private final Dialect<Q> dialect;
    private final List<Part<Q>> parts = new ArrayList<>();

    Signals(Dialect<Q> dialect) {
        this.dialect = dialect;
    }

    /**
     * The signals of each of some documents.
     *
     * @param boosts each with the query for its documents
     * @param inlinks see {@link LinkRanking#countsFor}
     */
    public List<List<Signal>> of(List<Url> urls, Scorer<Q> scorer, List<Map.Entry<Boost, Q>> boosts, Map<Url, Integer> inlinks)
            throws IOException {
        Map<Url, List<Signal>> byUrl = new HashMap<>();
        BiConsumer<Url, Signal> add = (url, signal) -> byUrl.computeIfAbsent(url, first -> new ArrayList<>()).add(signal);
        for (Part<Q> part : new LinkedHashSet<>(parts)) {
            scorer.score(part.query()).forEach((url, points) -> add.accept(url, new Signal(part.kind(), part.subject(), points)));
        }
        for (Map.Entry<Boost, Q> boost : boosts) {
            Signal signal = new Signal(Signal.Kind.BOOST, boost.getKey().documents().toString(), boost.getKey().factor());
            scorer.score(boost.getValue()).keySet().forEach(url -> add.accept(url, signal));
        }
        inlinks.forEach((url, pages) -> add.accept(url, LinkRanking.signalOf(pages)));
        return urls.stream().map(url -> byUrl.getOrDefault(url, List.of())).toList();
    }

    /** Returns the part. */
    Q note(Signal.Kind kind, String subject, Q part) {
        parts.add(new Part<>(kind, subject, part));
        return part;
    }

    /** Makes a query whose parts add nothing to a document that it does not match as a whole. */
    Optional<Q> onlyWhereItMatches(Supplier<Optional<Q>> maker) {
int first = parts.size();
Optional<Q> whole = maker.get();
whole.ifPresent(matches -> parts.subList(first, parts.size())
                .replaceAll(part -> new Part<>(part.kind(), part.subject(), dialect.filtered(part.query(), matches))));
return whole;
    }
}
