package dev.latchkey.lucene.spi;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A MinHash sketch: the least hashes of a text's pairs of neighbouring words. Two sketches estimate the share of pairs that their
 * texts have in common, and tell it exactly for short texts.
 */
final class TextSketch {
    static final int MAX_BYTES = 32 * Integer.BYTES;

    private static final int MAX_HASHES = MAX_BYTES / Integer.BYTES;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** From here on come the scripts of East Asia, whose words no space parts. Each character counts as one. */
    private static final char FIRST_UNSPACED = '\u2E80';

    /** Ascending, and distinct. */
    private final int[] hashes = new int[MAX_HASHES];

    private int size;

    private TextSketch() {}

    static TextSketch of(String text) {
        TextSketch sketch = new TextSketch();
        long previous = 0;
        long word = 0;
        for (int index = 0; index <= text.length(); index++) {
            char next = index < text.length() ? text.charAt(index) : ' ';
            if (word != 0 && (next <= ' ' || next >= FIRST_UNSPACED)) {
                sketch.add(Long.hashCode((Long.rotateLeft(previous, Integer.SIZE - 1) ^ word) * GOLDEN_RATIO));
                previous = word;
                word = 0;
            }
            if (next > ' ') {
                word = (word + next) * GOLDEN_RATIO;
            }
        }
        return sketch;
    }

    /** Reads the rest of a buffer. */
    static TextSketch readFrom(ByteBuffer in) {
        TextSketch sketch = new TextSketch();
        sketch.size = in.remaining() / Integer.BYTES;
        in.asIntBuffer().get(sketch.hashes, 0, sketch.size);
        return sketch;
    }

    void writeTo(ByteBuffer out) {
        Arrays.stream(hashes, 0, size).forEach(out::putInt);
    }

    /** The Jaccard index of the two texts, from 0 to 1. An empty text resembles none. */
    double resemblanceTo(TextSketch other) {
        int shared = 0;
        int sampled = 0;
        for (int own = 0, others = 0; sampled < MAX_HASHES && (own < size || others < other.size); sampled++) {
            int order = Long.compare(hashAt(own), other.hashAt(others));
            shared += order == 0 ? 1 : 0;
            own += order <= 0 ? 1 : 0;
            others += order >= 0 ? 1 : 0;
        }
        return (double) shared / Math.max(1, sampled);
    }

    private long hashAt(int index) {
        return index < size ? hashes[index] : Long.MAX_VALUE;
    }

    private void add(int hash) {
        if (hash >= hashAt(MAX_HASHES - 1)) {
            return;
        }
        int place = -Arrays.binarySearch(hashes, 0, size, hash) - 1;
        if (place >= 0) {
            size = Math.min(size + 1, MAX_HASHES);
            System.arraycopy(hashes, place, hashes, place + 1, size - place - 1);
            hashes[place] = hash;
        }
    }
}
