package dev.latchkey.search;

import java.io.IOException;
import java.util.List;

/**
 * A model that reads a question together with each of its best passages, and ranks them anew. It is only ever given passages that
 * the asker may read. Many threads call it at once.
 */
@FunctionalInterface
public interface Reranker {
    /**
     * A score for each passage, in order. The highest comes first, and one that is {@code NEGATIVE_INFINITY} is left out.
     *
     * @throws IOException to keep their order and mark them as {@linkplain Passages#degraded() degraded}, as after any other exception
     */
    List<Double> score(String question, List<Passage> passages) throws IOException;
}
