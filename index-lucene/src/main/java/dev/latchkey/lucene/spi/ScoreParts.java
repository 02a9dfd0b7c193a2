package dev.latchkey.lucene.spi;

import dev.latchkey.query.Signal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Collects the parts of a translated query that add to a score. Most are in the query itself, and are noted to explain a rank. The
 * refinements are not: they cost too much to be worked out for every match, and count only in {@link Reranking}.
 */
public final class ScoreParts<Q> {
    record Part<Q>(Signal.Kind kind, String subject, boolean isRefinement, Q query) {}

    private final Dialect<Q> dialect;
    private final List<Part<Q>> parts = new ArrayList<>();

    ScoreParts(Dialect<Q> dialect) {
        this.dialect = dialect;
    }

    /** Returns the query. */
    Q note(Signal.Kind kind, String subject, Q query) {
        parts.add(new Part<>(kind, subject, false, query));
        return query;
    }

    void refine(Signal.Kind kind, String subject, Q query) {
        parts.add(new Part<>(kind, subject, true, query));
    }

    /** Makes a query whose parts add nothing to a document that it does not match as a whole. */
    Optional<Q> onlyWhereItMatches(Supplier<Optional<Q>> maker) {
        int first = parts.size();
        Optional<Q> whole = maker.get();
        whole.ifPresent(matches -> parts.subList(first, parts.size())
                .replaceAll(part -> new Part<>(
                        part.kind(), part.subject(), part.isRefinement(), dialect.filtered(part.query(), matches))));
        return whole;
    }

    /** A word that was typed twice counts once. */
    List<Part<Q>> all() {
        return parts.stream().distinct().toList();
    }

    /** All refinements in one query; empty if there are none. */
    Optional<Q> refinement() {
        List<Q> refinements =
                all().stream().filter(Part::isRefinement).map(Part::query).toList();
        return refinements.isEmpty() ? Optional.empty() : Optional.of(dialect.anyOf(refinements));
    }
}
