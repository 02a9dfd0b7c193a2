package dev.latchkey.lucene;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.apache.lucene.util.ArrayUtil;

/** Counts different numbers exactly, in bounded memory. Each pass over them counts the least that no earlier pass has. */
final class DistinctCounter {
    private static final int SHARE_OF_HEAP = 32;

    /** As many as one search may hold. */
    static final int MAX_HELD = (int) Math.min(1 << 27, Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP / Long.BYTES);

    /** Hands over the same numbers each time. */
    interface Numbers {
        void forEach(LongConsumer action) throws IOException;
    }

    private final int maxHeld;
    private long[] held = new long[0];
    private int size;

    // The numbers that this pass counts, both included.
    private long least = Long.MIN_VALUE;
    private long greatest = Long.MAX_VALUE;

    private DistinctCounter(int maxHeld) {
        this.maxHeld = maxHeld;
    }

    static long count(Numbers numbers, int maxHeld) throws IOException {
        long[] count = {0};
        forEach(numbers, maxHeld, number -> count[0]++);
        return count[0];
    }

    /** Hands over each different number once. */
    static void forEach(Numbers numbers, int maxHeld, LongConsumer action) throws IOException {
        DistinctCounter counter = new DistinctCounter(maxHeld);
        do {
            numbers.forEach(counter::add);
            counter.dropRepeats();
            Arrays.stream(counter.held, 0, counter.size).forEach(action);
        } while (counter.startNextPass());
    }

    private void add(long number) {
        if (size == maxHeld) {
            makeRoom();
        }
        if (number >= least && number <= greatest) {
            held = ArrayUtil.grow(held, size + 1);
            held[size++] = number;
        }
    }

    private void makeRoom() {
        dropRepeats();
        int kept = maxHeld / 4 * 3;
        if (size > kept) {
            size = kept;
            greatest = held[size - 1];
        }
    }

    private void dropRepeats() {
        Arrays.sort(held, 0, size);
        int distinct = 0;
        for (int index = 0; index < size; index++) {
            if (distinct == 0 || held[index] != held[distinct - 1]) {
                held[distinct++] = held[index];
            }
        }
        size = distinct;
    }

    private boolean startNextPass() {
        if (greatest == Long.MAX_VALUE) {
            return false;
        }
        least = greatest + 1;
        greatest = Long.MAX_VALUE;
        size = 0;
        return true;
    }
}
