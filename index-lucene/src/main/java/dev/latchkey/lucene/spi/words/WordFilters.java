package dev.latchkey.lucene.spi.words;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.KeywordAttribute;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The token filters by which a host extends the default analysis. Each word passes them alone, before it is stemmed. Thread-safe. */
public final class WordFilters {
    public static final WordFilters NONE = new WordFilters("", UnaryOperator.identity());

    private static final Logger LOG = LoggerFactory.getLogger(WordFilters.class);
    private static final int LONGEST_NAME = 100;
    private static final int MAX_TOKENS = 1_000;
    private static final String POSSESSIVE = "'s";

    /** OpenSearch splits terms at white space, and is kept from that only for the plain space. */
    private static final Pattern WHITE_SPACE = Pattern.compile("\\p{javaWhitespace}+");

    private final String name;
    private final UnaryOperator<TokenStream> filters;
    private final AtomicBoolean hasFailed = new AtomicBoolean();

    /** Builds the filters once for each thread. */
    private final Analyzer chain = new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
            Tokenizer word = new KeywordTokenizer();
            word.addAttribute(KeywordAttribute.class);
            return new TokenStreamComponents(word, filters.apply(word));
        }
    };

    private WordFilters(String name, UnaryOperator<TokenStream> filters) {
        this.name = name;
        this.filters = filters;
    }

    /**
     * These filters, and after them some more.
     *
     * @throws IllegalArgumentException if the name is blank or too long, or the filters fail on a first word
     */
    public WordFilters followedBy(String nextName, UnaryOperator<TokenStream> next) {
        if (nextName.isBlank() || nextName.length() > LONGEST_NAME) {
            throw new IllegalArgumentException("An extension of the analysis needs a name of 1 to " + LONGEST_NAME
                    + " characters, such as \"products-1\", not \"" + nextName + '"');
        }
        WordFilters all = new WordFilters(
                isEmpty() ? nextName : name + '+' + nextName,
                words -> Objects.requireNonNull(next.apply(filters.apply(words)), "They returned no token stream"));
        try {
            all.tokensOf("word");
        } catch (IOException | RuntimeException e) {
            throw new IllegalArgumentException("The filters \"" + nextName + "\" do not work: " + e, e);
        }
        return all;
    }

    public boolean isEmpty() {
        return name.isEmpty();
    }

    String name() {
        return name;
    }

    /**
     * First the word that takes the written one's place, and then those that the filters add.
     *
     * <p>A word that they drop stays as it is, since phrases need its position. So does one on which they fail: a change of a
     * document's ACL can index its text again, and no filter may prevent that.
     */
    List<FilteredWord> apply(String written) {
        if (!isEmpty()) {
            try {
                return filter(written);
            } catch (IOException | RuntimeException e) {
                warnOnce(e);
            }
        }
        return List.of(new FilteredWord(written, false));
    }

    private List<FilteredWord> filter(String written) throws IOException {
        String shown = withoutPossessive(SuggestedWords.spellingOf(written));
        List<FilteredWord> unchanged = new ArrayList<>();
        List<FilteredWord> others = new ArrayList<>();
        for (FilteredWord token : tokensOf(shown)) {
            if (token.text().equals(shown)) {
                // Some stemmers need the written case: Turkish has two lower-case forms of I.
                unchanged.add(token.isKeyword() ? token : new FilteredWord(written, false));
            } else {
                others.add(new FilteredWord(token.text(), isKeyword(token.text())));
            }
        }
        // A synonym filter gives the word itself last.
        List<FilteredWord> all = new ArrayList<>(unchanged);
        all.addAll(others);
        return all.isEmpty() ? List.of(new FilteredWord(written, false)) : all;
    }

    /**
     * A word that the filters make must get the same stem as when it is typed, so the mark that it comes with does not count.
     * {@code StemmerOverrideFilter} marks the "mouse" that it makes of "mice", but a typed "mouse" is stemmed to "mous".
     */
    private boolean isKeyword(String word) throws IOException {
        return tokensOf(word).contains(new FilteredWord(word, true));
    }

    private List<FilteredWord> tokensOf(String word) throws IOException {
        List<FilteredWord> tokens = new ArrayList<>();
        try (TokenStream stream = chain.tokenStream("", word)) {
            CharTermAttribute term = stream.getAttribute(CharTermAttribute.class);
            KeywordAttribute keyword = stream.getAttribute(KeywordAttribute.class);
            stream.reset();
            for (int count = 0; count < MAX_TOKENS && stream.incrementToken(); count++) {
                String text = WHITE_SPACE.matcher(term).replaceAll(" ").strip();
                if (!text.isEmpty() && text.length() <= WordCursor.LONGEST_WORD) {
                    tokens.add(new FilteredWord(text, keyword.isKeyword()));
                }
            }
            stream.end();
        }
        return tokens;
    }

    /** A list of names that has "acme" is meant for "Acme's" too. */
    private static String withoutPossessive(String word) {
        return word.endsWith(POSSESSIVE) ? word.substring(0, word.length() - POSSESSIVE.length()) : word;
    }

    /** The word is left out, since it may be from a secure document. */
    private void warnOnce(Exception failure) {
        if (!hasFailed.getAndSet(true)) {
            LOG.warn(
                    "The filters \"{}\" failed on a word, which is read without them. Further failures are not logged",
                    name,
                    failure);
        }
    }
}
