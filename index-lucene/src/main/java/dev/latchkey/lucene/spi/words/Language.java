package dev.latchkey.lucene.spi.words;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.tartarus.snowball.ext.EnglishStemmer;

/** How the words of one language are stemmed, and which of them only hold a sentence together. Thread-safe. */
public final class Language {
    private static final int SHORTEST_PART = 4;

    /** Many short words happen to start another, as "Mitte" does "Mitteilung". */
    private static final int SHORTEST_FIRST_PART = 5;

    private static final int LONGEST_COMPOUND = 40;

    /** What sets a language apart, besides its analyzer. */
    enum Script {
        LATIN,
        /** It writes compounds as one word. */
        LATIN_WITH_COMPOUNDS,
        /** The Latin words among its own are mostly English. */
        OTHER
    }

    private final String prefix;
    private final Optional<Analyzer> analyzer;
    private final CharArraySet functionWords;
    private final Script script;
    private final WordFilters filters;

    Language(String code, Analyzer analyzer, CharArraySet functionWords, Script script) {
        this(code + ':', Optional.of(analyzer), functionWords, script, WordFilters.NONE);
    }

    private Language(
            String prefix,
            Optional<Analyzer> analyzer,
            CharArraySet functionWords,
            Script script,
            WordFilters filters) {
        this.prefix = prefix;
        this.analyzer = analyzer;
        this.functionWords = functionWords;
        this.script = script;
        this.filters = filters;
    }

    /** Its stems have no prefix, as none had in format 1. Such an index can therefore be searched before it is derived again. */
    static Language english(CharArraySet functionWords) {
        return new Language("", Optional.empty(), functionWords, Script.LATIN, WordFilters.NONE);
    }

    /** The same language, whose words pass a host's filters before they are stemmed. */
    Language with(WordFilters filters) {
        return new Language(prefix, analyzer, functionWords, script, filters);
    }

    boolean isFiltered() {
        return !filters.equals(WordFilters.NONE);
    }

    /** See {@link WordFilters#apply}. */
    List<FilteredWord> filter(String word) {
        return filters.apply(word);
    }

    /** The term of a word's stem. */
    String stemOf(String word) {
        return stemOf(filter(word).get(0));
    }

    String stemOf(FilteredWord word) {
        return prefix + (word.isKeyword() ? Folding.fold(word.text()) : bareStemOf(word.text()));
    }

    /** The terms by which a word that may be a compound is found: all that might be its first or last part. */
    List<String> partsOf(String stemTerm) {
        String stem = stemTerm.substring(prefix.length());
        List<String> parts = new ArrayList<>();
        if (script == Script.LATIN_WITH_COMPOUNDS
                && stem.length() <= LONGEST_COMPOUND
                && Folding.isAscii(stem)
                && stem.chars().allMatch(Character::isLetter)) {
            for (int cut = SHORTEST_PART; cut <= stem.length() - SHORTEST_PART; cut++) {
                parts.add(prefix + stem.substring(cut));
                if (cut >= SHORTEST_FIRST_PART) {
                    parts.add(prefix + stem.substring(0, cut));
                }
            }
        }
        return parts;
    }

    /** Lucene's list for Greek has no accents, and the others' have them. */
    boolean isFunctionWord(String spelling, String folded) {
        return functionWords.contains(spelling) || (script == Script.OTHER && functionWords.contains(folded));
    }

    /** Accents are folded last, since most stemmers go by them. */
    private String bareStemOf(String word) {
        String folded = Folding.fold(word);
        if (analyzer.isEmpty() || (script == Script.OTHER && Folding.isAscii(folded))) {
            return englishStemOf(folded);
        }
        List<String> stems =
                WordCursor.hasSymbol(word) ? List.of() : Tokens.of(analyzer.get(), "", Folding.compose(word));
        return stems.size() == 1 ? Folding.fold(stems.get(0)) : folded;
    }

    private static String englishStemOf(String folded) {
        EnglishStemmer stemmer = new EnglishStemmer();
        stemmer.setCurrent(folded);
        stemmer.stem();
        return stemmer.getCurrent();
    }
}
