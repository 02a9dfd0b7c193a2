package dev.latchkey.lucene.spi.words;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The words of one language with their terms. Thread-safe. */
public record Lexicon(Language language, WordCache cache) {
    public SplitText split(String text) {
        return new SplitText(text, this);
    }

    public List<String> stemsOf(String text) {
        return WordCursor.wordsOf(text).stream().map(this::stemOf).toList();
    }

    int hash(char[] text, int start, int end) {
        return cache.hash(language, text, start, end);
    }

    Word wordAt(char[] text, int start, int end) {
        int hash = hash(text, start, end);
        Word known = find(text, start, end, hash);
        return known == null ? learn(text, start, end, hash) : known;
    }

    String stemOf(String word) {
        return wordAt(word.toCharArray(), 0, word.length()).stem().utf8ToString();
    }

    boolean isKeyword(String word) {
        return wordAt(word.toCharArray(), 0, word.length()).isKeyword();
    }

    /** See {@link Word#derived}. A pair of characters has no stem, and there are too many to keep. */
    String derivedFormOf(String word) {
        return Word.derived(WordCursor.isUnspaced(word.codePointAt(0)) ? word : stemOf(word));
    }

    @Nullable
    Word find(char[] text, int start, int end, int hash) {
        return cache.find(language, text, start, end, hash);
    }

    Word learn(char[] text, int start, int end, int hash) {
        Word word = Word.of(Arrays.copyOfRange(text, start, end), language, hash);
        cache.add(word);
        return word;
    }
}
