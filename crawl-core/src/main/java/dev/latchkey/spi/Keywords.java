package dev.latchkey.spi;

import dev.latchkey.query.internal.TypedTerm;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares the words of a query with those that an administrator has set up. */
public final class Keywords {
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]+");
    private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f]+");

    /** From the first letter or digit to the last, with the signs that C++ and C# end in. */
    private static final Pattern CORE = Pattern.compile("[\\p{L}\\p{N}](?:.*[\\p{L}\\p{M}\\p{N}+#])?");

    private Keywords() {}

    /**
     * The {@linkplain #keyOf keys} of a text's words.
     *
     * @throws IllegalArgumentException if it has none
     */
    public static List<String> keysOf(String text) {
        check(text);
        return keysIn(text).toList();
    }

    /** Throws {@link IllegalArgumentException} for a text that has no word. */
    public static void check(String text) {
        if (keysIn(text).findAny().isEmpty()) {
            throw new IllegalArgumentException('"' + text + "\" holds no word");
        }
    }

    /** The keys of the words that a query asks for, in order. Operators' values and excluded words are not among them. */
    public static List<String> askedFor(String query) {
        return TypedTerm.split(query).stream()
                .filter(term -> term.isPlain() && !term.isOr() && !term.isAnd())
                .flatMap(term -> keysIn(term.operand()))
                .toList();
    }

    /** A word without its case, its accents and the punctuation around it. Empty if nothing is left. */
    public static String keyOf(String word) {
        Matcher core = CORE.matcher(ACCENTS.matcher(Normalizer.normalize(word, Normalizer.Form.NFKD))
                .replaceAll(""));
        return core.find() ? core.group().toLowerCase(Locale.ROOT) : "";
    }

    private static Stream<String> keysIn(String text) {
        return SPACE.splitAsStream(text).map(Keywords::keyOf).filter(key -> !key.isEmpty());
    }
}
