package dev.latchkey.index;

import dev.latchkey.url.Url;
import java.util.Comparator;

/**
 * A passage of a document, and how near its vector is to another.
 *
 * @param url the document's
 * @param start the index in the document's text of its first character
 * @param end the index after its last character
 * @param similarity the cosine of the two vectors
 */
public record Neighbour(Url url, int start, int end, float similarity) {
    /** The nearest first. The URL and the place break ties, so that every index has the same order. */
    public static final Comparator<Neighbour> NEAREST_FIRST = Comparator.<Neighbour>comparingDouble(
                    neighbour -> -neighbour.similarity())
            .thenComparing(neighbour -> neighbour.url().toString())
            .thenComparingInt(Neighbour::start);
}
