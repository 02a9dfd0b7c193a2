package dev.latchkey.lucene;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.apache.lucene.util.ArrayUtil;

/** Counts different numbers exactly, in bounded memory. Each pass over them counts the least that no earlier pass has. */
final class DistinctCounter {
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
        DistinctCounter counter = new DistinctCounter(maxHeld);
        long count = 0;
        do {
            numbers.forEach(counter::add);
            counter.dropRepeats();
            count += counter.size;
        } while (counter.startNextPass());
        return count;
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
