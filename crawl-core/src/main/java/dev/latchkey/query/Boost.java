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

/** Throws {@link IllegalArgumentException} for a factor that a boost cannot have. */
public static void checkFactor(double factor) { if (!(factor >= 0.01 && factor <= 100)) {
            throw new IllegalArgumentException("A boost multiplies a score by 0.01 to 100, and " + factor
                    + " is outside that. To lower a rank, use a factor below 1");
        }
    }
}
