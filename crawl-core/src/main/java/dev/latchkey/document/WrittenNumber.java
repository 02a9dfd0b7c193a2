package dev.latchkey.document;

import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a number as English writes it, such as {@code -3}, {@code 1,250.5} or {@code $40}. */
public final class WrittenNumber {
    private static final Pattern FORM = Pattern.compile(
            "[+-]?\\p{Sc}? ?(?:(?:\\d{1,3}(?:,\\d{3}){1,9}|\\d{1,30})(?:\\.\\d{1,30})?|\\.\\d{1,30})(?: ?\\p{Sc})?");
    private static final Pattern ORNAMENTS = Pattern.compile("[\\p{Sc}, ]");

    private WrittenNumber() {}

    /** The number; empty if the text is anything else. */
    public static Optional<Double> parse(String written) {
        // Adding zero turns a negative zero into zero, which it does not otherwise equal.
        return Optional.of(written.strip())
                .filter(FORM.asMatchPredicate())
                .map(number -> Double.parseDouble(ORNAMENTS.matcher(number).replaceAll("")) + 0.0);
    }
}
