package dev.latchkey.lucene.spi.words;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways in which a document can hold a word or a phrase that someone has typed. */
public final class Spellings {
    private static final Pattern BETWEEN_LETTER_AND_DIGIT =
            Pattern.compile("(?<=[a-zA-Z])(?=\\d)|(?<=\\d)(?=[a-zA-Z])");
    private static final Pattern LETTERS_AND_NUMBER = Pattern.compile("([a-zA-Z]{2,}+)(\\d{2,}+)");
    private static final int MAX_PARTS_OF_A_CODE = 8;
    private static final Pattern ENDS_IN_S = Pattern.compile("[a-z]{2,}s");
    private static final Pattern ENDS_IN_SES = Pattern.compile("[a-z]{2,}ses");

    private final Set<List<String>> stems = new LinkedHashSet<>();
    private final Set<String> forms = new LinkedHashSet<>();
    private final List<Lexicon> lexicons;
    private Optional<String> veryWord = Optional.empty();

    /** Its spellings in the languages of some lexicons. There are none if it holds no word. */
    public Spellings(String typed, List<Lexicon> lexicons) {
        this.lexicons = lexicons;
        List<String> words = WordCursor.wordsOf(typed);
        addSequence(words);
        if (words.size() == 1 && !WordCursor.isUnspaced(words.get(0).codePointAt(0))) {
            addForms(words.get(0));
        }
        joined(typed, words).ifPresent(word -> {
            if (WordCursor.isUnspaced(word.codePointAt(0))) {
                forms.add(Word.derived(word));
            } else {
                addWord(word);
            }
        });
        List<String> parts =
                WordCursor.wordsOf(BETWEEN_LETTER_AND_DIGIT.matcher(typed).replaceAll(" "));
        if (parts.size() <= MAX_PARTS_OF_A_CODE) {
            addSequence(parts);
        }
    }

    /** The start of the forms that begin as some typed text does. */
    public static String prefixOf(String typed) {
        return Folding.fold(String.join("", WordCursor.wordsOf(typed)));
    }

    /** The two parts of a code that people also type apart, such as {@code iso9001}; none for any other word. */
    static List<String> lettersAndNumberOf(String word) {
        Matcher code = LETTERS_AND_NUMBER.matcher(word);
        return code.matches() ? List.of(code.group(1), code.group(2)) : List.of();
    }

    /** Sequences of stems, any of which may stand in a document. */
    public Set<List<String>> stems() {
        return stems;
    }

    /** The form of the word as it was typed, if that is one word. A document that has it has one of the {@link #stems} too. */
    public Optional<String> veryWord() {
        return veryWord;
    }

    /** Forms by which a document can match without having one of the {@link #stems}. */
    public Set<String> forms() {
        return forms;
    }

    private void addSequence(List<String> words) {
        if (!words.isEmpty()) {
            lexicons.forEach(
                    lexicon -> stems.add(words.stream().map(lexicon::stemOf).toList()));
        }
    }

    private void addForms(String word) {
        String folded = Folding.fold(word);
        veryWord = Optional.of(folded);
        addWord(word);
        if (lexicons.stream().anyMatch(lexicon -> lexicon.language().isFiltered())) {
            // So a keyword is found whose umlauts were typed spelt out.
            forms.add(Word.derived(folded));
        }
        if (lexicons.stream().anyMatch(lexicon -> lexicon.isKeyword(word))) {
            Folding.spelledOut(word).map(Folding::fold).ifPresent(forms::add);
            return;
        }
        Folding.unaccented(word).ifPresent(this::addWord);
        Folding.spelledOut(word).ifPresent(this::addWord);
        // The English stemmer gives "bus" and "buses" different stems, as it does most singulars that end in s.
        if (ENDS_IN_SES.matcher(folded).matches()) {
            forms.add(folded.substring(0, folded.length() - "es".length()));
        } else if (ENDS_IN_S.matcher(folded).matches()) {
            forms.add(folded + "es");
        }
    }

    private void addWord(String word) {
        addSequence(List.of(word));
        lexicons.forEach(lexicon -> forms.add(lexicon.derivedFormOf(word)));
    }

    /** The one word that all of its words make together, if they do. */
    private static Optional<String> joined(String typed, List<String> words) {
        String all = String.join("", words);
        return words.size() > 1 && Joins.in(typed).contains(all) ? Optional.of(all) : Optional.empty();
    }
}
