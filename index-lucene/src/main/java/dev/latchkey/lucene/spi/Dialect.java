package dev.latchkey.lucene.spi;

import dev.latchkey.query.Query;
import java.util.List;
import java.util.Set;

/** The parts from which a {@link QueryTranslator} builds an engine's queries, of type {@code Q}. Equal parts must be equal objects. */
public interface Dialect<Q> {
    Q everything();

    Q nothing();

    /** One term, or several that follow each other. */
    Q terms(String field, List<String> terms, float weight);

    /** Terms that follow each other, but for so many moves of one position. The fewer they need, the higher the score. */
    Q near(String field, List<String> terms, int moves, float weight);

    /** Any term that starts so. It adds its weight to a score, however many there are. */
    Q prefix(String field, String start, float weight);

    /** The matches of a query, which all add the same weight to a score. */
    Q constant(Q query, float weight);

    /** Any of some terms that are no words. It adds its weight to a score, however many there are. */
    Q anyKey(String field, Set<String> terms, float weight);

    /** A query that neither looks for words nor joins others. It adds nothing to a score. */
    Q filter(Query query);

    Q allOf(List<Q> queries);

    Q anyOf(List<Q> queries);

    /** Like {@link #anyOf}, but only the highest of their scores counts. */
    Q bestOf(List<Q> queries);

    /** The matches of one query, to whose scores others add. */
    Q preferring(Q required, List<Q> preferred);

    Q without(Q wanted, Q unwanted);

    Q filtered(Q scored, Q filter);
}
