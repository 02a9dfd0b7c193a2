package dev.latchkey.lucene;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.lucene.util.ArrayUtil;

/** A text as its distinct words and the order in which they occur. Whatever is done to a word is then done once. */
final class SplitText {
    private static final int FIRST_SLOTS = 256;

    /** Drawn for each text, so that no page can be written to make its words collide. */
    private final int multiplier = ThreadLocalRandom.current().nextInt() | 1;

    private final char[] text;
    private final List<String> distinctWords = new ArrayList<>();

    /** An open hash table of the distinct words' numbers, plus one. */
    private int[] slots = new int[FIRST_SLOTS];

    /** For each distinct word, where it first starts and ends. */
    private int[] bounds = new int[FIRST_SLOTS];

    private int[] order = new int[FIRST_SLOTS];
    private int count;

    SplitText(String text) {
        this.text = text.toCharArray();
        WordCursor words = new WordCursor(this.text);
        while (words.next()) {
            order = ArrayUtil.grow(order, count + 1);
            order[count++] = numberOf(words.start(), words.end());
        }
    }

    /** The words as written, in the order of their first occurrence. */
    List<String> distinctWords() {
        return distinctWords;
    }

    /** For each word of the text, its index among the distinct words. */
    int[] order() {
        return Arrays.copyOf(order, count);
    }

    private int numberOf(int start, int end) {
        int slot = slotOf(start, end);
        return slots[slot] == 0 ? add(slot, start, end) : slots[slot] - 1;
    }

    private int slotOf(int start, int end) {
        int hash = 0;
        for (int index = start; index < end; index++) {
            hash = (hash + text[index]) * multiplier;
        }
        int slot = hash >>> Integer.numberOfLeadingZeros(slots.length - 1);
        while (slots[slot] != 0 && !isWord(slots[slot] - 1, start, end)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private boolean isWord(int number, int start, int end) {
        int shift = bounds[2 * number] - start;
        if (bounds[2 * number + 1] != end + shift) {
            return false;
        }
        int index = start;
        while (index < end && text[index] == text[index + shift]) {
            index++;
        }
        return index == end;
    }

    private int add(int slot, int start, int end) {
        int number = distinctWords.size();
        distinctWords.add(new String(text, start, end - start));
        bounds = ArrayUtil.grow(bounds, 2 * number + 2);
        bounds[2 * number] = start;
        bounds[2 * number + 1] = end;
        slots[slot] = number + 1;
        if (2 * number > slots.length) {
            slots = new int[4 * slots.length];
            for (int known = 0; known <= number; known++) {
                slots[slotOf(bounds[2 * known], bounds[2 * known + 1])] = known + 1;
            }
        }
        return number;
    }
}
