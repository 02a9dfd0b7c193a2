package dev.latchkey.lucene.spi.words;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells the content words of a query from its function words, without knowing its language and without a look at the index.
 *
 * <p>English function words are always taken for such, and so are those of a language of which the query has two or more. A single
 * word of another language's list may well be an English noun, as "war" and "die" are. It counts as a function word only for
 * documents in that language.
 */
public final class Sentence {
    private static final int MAX_CONTENT_WORDS_OF_A_SHORT_QUERY = 3;
    private static final int LONGEST_TELLING_WORD = 3;

    /** Letters before digits, a long number, or a programmer's compound. Years and amounts such as "1990s" and "10th" are plain words. */
    private static final Pattern IDENTIFIER =
            Pattern.compile("[a-zA-Z][-_/]?\\d{2}|\\d{5}|\\p{Alnum}_\\p{Alnum}|[a-z]{2}[A-Z][a-z]");

    /**
     * A content word.
     *
     * @param text as it was typed. It is several words if hyphens join them, or its script sets none apart
     * @param position its place among all words that were typed
     * @param ignoredIn the codes of the languages in which it is a function word
     */
    public record Term(String text, int position, List<String> ignoredIn) {}

    private final List<String> typed;
    private final List<Term> content = new ArrayList<>();

    public Sentence(List<String> words) {
        this.typed = words.stream()
                .filter(word -> !WordCursor.wordsOf(word).isEmpty())
                .toList();
        boolean hasLowerCase = typed.stream().anyMatch(word -> !isInCapitals(word));
        List<Term> terms = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        int english = 0;
        for (int position = 0; position < typed.size(); position++) {
            List<String> parts = WordCursor.wordsOf(typed.get(position));
            // IT and WHO are names.
            boolean mayBeOne = parts.size() == 1 && !(hasLowerCase && isInCapitals(parts.get(0)));
            boolean isEnglish = mayBeOne && FunctionWords.isEnglish(parts.get(0));
            List<String> languages =
                    mayBeOne && typed.size() > 1 ? FunctionWords.otherLanguagesOf(parts.get(0)) : List.of();
            languages.forEach(code -> counts.merge(code, 1, Integer::sum));
            if (isEnglish) {
                english++;
            } else {
                terms.add(new Term(typed.get(position), position, languages));
            }
        }
        int most = counts.isEmpty() ? 0 : Collections.max(counts.values());
        boolean isForeign = most >= 2 && most > english;
        terms.stream()
                .filter(term ->
                        !isForeign || term.ignoredIn().stream().noneMatch(code -> counts.getOrDefault(code, 0) == most))
                .forEach(content::add);
    }

    /** None if all its words are function words. */
    public List<Term> contentWords() {
        return content;
    }

    /** The content words that name one thing exactly, as {@code AX-4471-B}, {@code max_connections} and {@code getBytes} do. */
    public List<String> identifiers() {
        return content.stream()
                .map(Term::text)
                .filter(word -> word.length() <= WordCursor.LONGEST_WORD
                        && IDENTIFIER.matcher(word).find())
                .distinct()
                .toList();
    }

    /** All that was typed, but for lone punctuation. */
    public List<String> allWords() {
        return typed;
    }

    /** Whether it has few enough content words for a document to be expected to have them all. */
    public boolean isShort() {
        Map<String, Integer> lengths = new HashMap<>();
        content.forEach(term -> lengths.put(term.text(), lengthOf(term)));
        return lengths.values().stream().mapToInt(Integer::intValue).sum() <= MAX_CONTENT_WORDS_OF_A_SHORT_QUERY;
    }

    /** The content words, with each that is several words followed by those. Any of them makes a partial match. */
    public List<Term> pieces() {
        return content.stream()
                .flatMap(term -> piecesOf(term.text()).map(piece -> new Term(piece, term.position(), term.ignoredIn())))
                .toList();
    }

    /** Whether a text that was typed without a space is one word for the index too. */
    public static boolean isOneWord(String text) {
        return WordCursor.wordsOf(text).size() == 1;
    }

    private static Stream<String> piecesOf(String text) {
        List<String> words = WordCursor.wordsOf(text);
        if (words.size() == 1) {
            return Stream.of(text);
        }
        if (words.stream().noneMatch(Sentence::isUnspaced)) {
            return Stream.concat(
                    Stream.of(text),
                    words.stream()
                            .filter(word -> word.length() > 1 && !FunctionWords.isEnglish(word) && !isNumber(word)));
        }
        List<String> pieces = Stream.concat(words.stream().filter(word -> !isUnspaced(word)), Joins.in(text).stream())
                .toList();
        return pieces.isEmpty() ? words.stream() : pieces.stream();
    }

    /** In words. Those of Chinese and Japanese have about two characters, and those of Thai about four. */
    private static int lengthOf(Term term) {
        List<String> words = WordCursor.wordsOf(term.text());
        if (words.stream().anyMatch(Sentence::isUnspaced)) {
            return (words.size() + 1) / (term.text().codePoints().anyMatch(Joins::isThai) ? 4 : 2);
        }
        boolean isTelling = words.get(0).length() <= LONGEST_TELLING_WORD || !Folding.isAscii(words.get(0));
        return isTelling && !term.ignoredIn().isEmpty() ? 0 : 1;
    }

    private static boolean isUnspaced(String word) {
        return WordCursor.isUnspaced(word.codePointAt(0));
    }

    private static boolean isNumber(String word) {
        return word.chars().allMatch(Character::isDigit);
    }

    private static boolean isInCapitals(String word) {
        return word.length() > 1
                && word.equals(word.toUpperCase(Locale.ROOT))
                && !word.equals(word.toLowerCase(Locale.ROOT));
    }
}
