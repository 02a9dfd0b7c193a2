package dev.latchkey.lucene.spi.words;

import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Recent words of all languages with their terms, since most words of a text were in the texts before it. Thread-safe. */
final class WordCache {
    private static final int FIRST_SLOTS = 1 << 10;
    private static final int HEAP_PER_SLOT = 4 << 10;
    private static final long MAX_SLOTS = Math.min(1 << 18, Runtime.getRuntime().maxMemory() / HEAP_PER_SLOT);
    private static final int LONGEST_KEPT = 40;

    /** A secret, so that no page can be written to make its words collide. */
    private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;

    /** A word is in its slot or the one beside it. A record's fields are final, so threads share one without a lock. */
    private volatile @Nullable Word[] recent = new Word[FIRST_SLOTS];

    /** Threads may lose a count, which only puts off its growth. */
    private int learnt;

    int hash(Language language, char[] text, int start, int end) {
        long hash = language.hashCode();
        for (int index = start; index < end; index++) {
            hash = (hash + text[index]) * multiplier;
        }
        return (int) (hash >>> Integer.SIZE);
    }

    @Nullable
    Word find(Language language, char[] text, int start, int end, int hash) {
        @Nullable Word[] slots = recent;
        int slot = hash & (slots.length - 1);
        for (int way = 0; way < 2; way++) {
            Word known = slots[slot ^ way];
            if (known != null
                    && known.hash() == hash
                    && known.language().equals(language)
                    && known.isAt(text, start, end)) {
                return known;
            }
        }
        return null;
    }

    void add(Word word) {
        if (word.letters().length <= LONGEST_KEPT) {
            keep(word, recent);
        }
        if (recent.length < MAX_SLOTS && ++learnt > recent.length / 4) {
            grow();
        }
    }

    private void grow() {
        @Nullable Word[] earlier = recent;
        @Nullable Word[] larger = new Word[2 * earlier.length];
        for (Word word : earlier) {
            if (word != null) {
                keep(word, larger);
            }
        }
        recent = larger;
    }

    private static void keep(Word word, @Nullable Word[] slots) {
        int slot = word.hash() & (slots.length - 1);
        Word displaced = slots[slot];
        slots[slot ^ 1] = displaced == null ? slots[slot ^ 1] : displaced;
        slots[slot] = word;
    }
}
