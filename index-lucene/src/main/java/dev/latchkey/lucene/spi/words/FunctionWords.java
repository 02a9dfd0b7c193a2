package dev.latchkey.lucene.spi.words;

import java.util.List;
import java.util.Map;

/** The words that only hold a sentence together, by Lucene's lists for all its languages. */
final class FunctionWords {
    private static final Language ENGLISH = LuceneLanguages.english();

    /** A class of its own, so that a query of one word loads none of them. */
    private static final class Others {
        static final List<Map.Entry<String, Language>> BY_CODE = LuceneLanguages.CODES.stream()
                .map(code -> Map.entry(code, LuceneLanguages.named(code).orElseThrow()))
                .toList();
    }

    private FunctionWords() {}

    static boolean isEnglish(String word) {
        return ENGLISH.isFunctionWord(SuggestedWords.spellingOf(word), Folding.fold(word));
    }

    /** The codes of the languages besides English in which a word is one, in alphabetical order. */
    static List<String> otherLanguagesOf(String word) {
        String spelling = SuggestedWords.spellingOf(word);
        String folded = Folding.fold(word);
        return Others.BY_CODE.stream()
                .filter(language -> language.getValue().isFunctionWord(spelling, folded))
                .map(Map.Entry::getKey)
                .toList();
    }
}
