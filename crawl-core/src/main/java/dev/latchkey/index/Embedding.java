package dev.latchkey.index;

import java.util.Optional;

/**
 * What one model makes of a text. Nothing may change its vector.
 *
 * @param model the name of the model. Vectors of two models cannot be compared
 * @param vector of length 1
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and too large to be copied for each use.
public record Embedding(String model, float[] vector) {
    /** The most numbers in a vector. */
    public static final int MAX_DIMENSIONS = 4_096;

    /**
     * Scales a model's vector to length 1. Empty for one of zeros, which is near to nothing.
     *
     * @throws IllegalArgumentException if it has no numbers, too many, or one that is not finite
     */
    public static Optional<Embedding> of(String model, float[] raw) {
        if (raw.length == 0 || raw.length > MAX_DIMENSIONS) {
            throw new IllegalArgumentException("A vector has 1 to " + MAX_DIMENSIONS + " numbers, not " + raw.length);
        }
        double squares = 0;
        for (double number : raw) {
            squares += number * number;
        }
        if (!Double.isFinite(squares)) {
            throw new IllegalArgumentException("A vector holds a number that is not finite");
        }
        double length = Math.sqrt(squares);
        float[] scaled = new float[raw.length];
        for (int index = 0; index < raw.length; index++) {
            scaled[index] = (float) (raw[index] / length);
        }
        return length == 0 ? Optional.empty() : Optional.of(new Embedding(model, scaled));
    }
}
