package dev.latchkey.lucene.spi;

import dev.latchkey.query.Query;
import java.util.List;
import java.util.Optional;

/** The parts from which a {@link QueryTranslator} builds an engine's queries, of type {@code Q}. Equal parts must be equal objects. */
public interface Dialect<Q> {
    Q everything();

    Q nothing();

    /** Empty if the text holds no word. */
    Optional<Q> phrase(String field, String text, float weight);

    /** A query that neither looks for words nor joins others. It adds nothing to a score. */
    Q filter(Query query);

    Q allOf(List<Q> queries);

    Q anyOf(List<Q> queries);

    Q without(Q wanted, Q unwanted);

    Q filtered(Q scored, Q filter);
}
