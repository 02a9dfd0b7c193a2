package dev.latchkey.document.spi;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the ways in which documents and people name a language. */
public final class LanguageTags {
    private static final Pattern TAG = Pattern.compile("\\s*+([a-zA-Z]{2,3})(?:[-_][\\w-]*+)?+\\s*+");

    /** Other codes for the same language. The empty one stands for those that name no language. */
    private static final Map<String, String> USUAL =
            Map.of("nb", "no", "nn", "no", "iw", "he", "in", "id", "und", "", "zxx", "", "mul", "");

    private LanguageTags() {}

    /** Like {@link #languageOf}, but throws {@link IllegalArgumentException} for a tag that names no language. */
    public static String require(String tag) {
        return languageOf(tag)
                .orElseThrow(() ->
                        new IllegalArgumentException('"' + tag + "\" is not a language tag, such as de or pt-BR"));
    }

    /** The language's code in lower case, as {@code de} for {@code de-CH}; empty unless the tag names exactly one. */
    public static Optional<String> languageOf(String tag) {
        Matcher parts = TAG.matcher(tag);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String code = parts.group(1).toLowerCase(Locale.ROOT);
        return Optional.of(USUAL.getOrDefault(code, code)).filter(usual -> !usual.isEmpty());
    }
}
