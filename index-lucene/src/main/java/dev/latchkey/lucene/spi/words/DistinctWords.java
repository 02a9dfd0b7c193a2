package dev.latchkey.lucene.spi.words;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;

/** Numbers the different words of one text, from zero, as they first appear. */
final class DistinctWords {
    private static final int MAX_FIRST_SLOTS = 2_048;

    private final char[] text;
    private int[] starts;
    private int[] ends;
    private int[] hashes;
    private int size;

    /** An open hash table of numbers plus one. Unlike the lexicon, it is small enough for the processor's cache. */
    private int[] slots;

    DistinctWords(char[] text, int expected) {
        this.text = text;
        this.slots = new int[Math.min(MAX_FIRST_SLOTS, 4 * Integer.highestOneBit(expected))];
        this.starts = new int[slots.length / 2];
        this.ends = new int[starts.length];
        this.hashes = new int[starts.length];
    }

    int numberOf(int start, int end, int hash) {
        for (int slot = hash & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
            int number = slots[slot] - 1;
            if (number < 0) {
                return add(start, end, hash, slot);
            }
            if (hashes[number] == hash && Arrays.equals(text, starts[number], ends[number], text, start, end)) {
                return number;
            }
        }
    }

    /** Looks all up before it learns any: the processor overlaps such look-ups, and the compiler keeps stemming out of them. */
    Word[] lookUpIn(Lexicon lexicon) {
        Word[] words = new Word[size];
        int[] unknown = new int[size];
        int unknowns = 0;
        for (int number = 0; number < size; number++) {
            Word known = lexicon.find(text, starts[number], ends[number], hashes[number]);
            if (known == null) {
                unknown[unknowns++] = number;
            } else {
                words[number] = known;
            }
        }
        learn(Arrays.copyOf(unknown, unknowns), words, lexicon);
        return words;
    }

    private void learn(int[] numbers, Word[] words, Lexicon lexicon) {
        for (int number : numbers) {
            words[number] = lexicon.learn(text, starts[number], ends[number], hashes[number]);
        }
    }

    private int add(int start, int end, int hash, int slot) {
        starts[size] = start;
        ends[size] = end;
        hashes[size] = hash;
        slots[slot] = ++size;
        if (size == starts.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        slots = new int[4 * slots.length];
        starts = ArrayUtil.growExact(starts, slots.length / 2);
        ends = ArrayUtil.growExact(ends, starts.length);
        hashes = ArrayUtil.growExact(hashes, starts.length);
        for (int number = 0; number < size; number++) {
            int slot = hashes[number] & (slots.length - 1);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = number + 1;
        }
    }
}
