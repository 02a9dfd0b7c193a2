package dev.latchkey.lucene.spi.words;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The words that only hold a sentence together, by Lucene's lists for all its languages. */
final class FunctionWords {
    private static final Language ENGLISH = LuceneLanguages.english();

    /** A class of its own, so that a query of one word loads none of them. */
    private static final class Others {
        static final Map<String, Language> BY_CODE = LuceneLanguages.CODES.stream()
                .collect(Collectors.toUnmodifiableMap(
                        code -> code, code -> LuceneLanguages.named(code).orElseThrow()));
    }

    private FunctionWords() {}

    static boolean isEnglish(String word) {
        return ENGLISH.isFunctionWord(word);
    }

    /** The codes of the languages besides English in which a word is one, in alphabetical order. */
    static List<String> otherLanguagesOf(String word) {
        return LuceneLanguages.CODES.stream()
                .filter(code -> Others.BY_CODE.get(code).isFunctionWord(word))
                .toList();
    }
}
