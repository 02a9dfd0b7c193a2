package dev.latchkey.search;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares the words of a query with those that an administrator has set up. */
final class Keywords {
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
    static List<String> keysOf(String text) {
        List<String> keys = SPACE.splitAsStream(text)
                .map(Keywords::keyOf)
                .filter(key -> !key.isEmpty())
                .toList();
        if (keys.isEmpty()) {
            throw new IllegalArgumentException('"' + text + "\" holds no word");
        }
        return keys;
    }

    /** A word without its case, its accents and the punctuation around it. Empty if nothing is left. */
    static String keyOf(String word) {
        Matcher core = CORE.matcher(ACCENTS.matcher(Normalizer.normalize(word, Normalizer.Form.NFKD))
                .replaceAll(""));
        return core.find() ? core.group().toLowerCase(Locale.ROOT) : "";
    }
}
