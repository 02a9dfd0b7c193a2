package dev.latchkey.query;

/**
 * Raises or lowers the rank of some documents. It changes no match.
 *
 * @param documents which ones
 * @param factor by which their scores are multiplied, from 0.01 to 100
 */
public record Boost(Query documents, double factor) {
    /** Checks the factor. */
    public Boost {
        checkFactor(factor);
    }

    /** Its documents in a few words: a URL pattern as it was written, or else the query. */
    public String describe() {
        return String.valueOf(documents instanceof Query.Matching matching ? matching.pattern() : documents)
                .replace('\n', ' ');
    }

    /** Throws {@link IllegalArgumentException} for a factor that a boost cannot have. */
    public static void checkFactor(double factor) {
        if (!(factor >= 0.01 && factor <= 100)) {
            throw new IllegalArgumentException("A boost multiplies a score by 0.01 to 100, and " + factor
                    + " is outside that. To lower a rank, use a factor below 1");
        }
    }
}
