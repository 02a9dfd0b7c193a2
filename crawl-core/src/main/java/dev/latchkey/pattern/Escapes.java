package dev.latchkey.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Brings patterns and URLs to the form people read, so that a character equals its escape. */
final class Escapes {
    private static final Pattern RUN = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final HexFormat HEX = HexFormat.of().withPrefix("%").withUpperCase();

    // Escaped, these are data; bare, they give the URL its structure.
    private static final String PATH_SEPARATORS = "/?";
    private static final String QUERY_SEPARATORS = "/?&=+";

    private Escapes() {}

    /** Undoes the escapes of a URL or a part of one, except those of separators and of bytes that are not UTF-8. */
    static String readable(String text) {
        return readable(text, text.indexOf('?'), UnaryOperator.identity());
    }

    /** The same for a regular expression. What is unescaped stays literal. */
    static String readableExpression(String expression) {
        return readable(
                expression, Math.max(expression.indexOf("\\?"), expression.indexOf("[?]")), Expression::literal);
    }

    private static String readable(String text, int query, UnaryOperator<String> quoting) {
        String decoded = text.indexOf('%') < 0
                ? text
                : RUN.matcher(text).replaceAll(run -> {
                    String kept = query >= 0 && run.start() > query ? QUERY_SEPARATORS : PATH_SEPARATORS;
                    return Matcher.quoteReplacement(quoting.apply(decode(run.group(), kept)));
                });
        // Some file systems store an accent apart from its letter.
        return Normalizer.normalize(decoded, Normalizer.Form.NFC);
    }

    private static String decode(String run, String kept) {
        ByteBuffer bytes = ByteBuffer.wrap(HEX.parseHex(run));
        CharBuffer characters = CharBuffer.allocate(run.length());
        CharsetDecoder decoder = UTF_8.newDecoder();
        while (decoder.decode(bytes, characters, true).isError()) {
            characters.put('%').put(HEX.toHexDigits(bytes.get()));
        }
        String decoded = characters.flip().toString();
        for (int index = 0; index < kept.length(); index++) {
            char separator = kept.charAt(index);
            if (decoded.indexOf(separator) >= 0) {
                decoded = decoded.replace(String.valueOf(separator), "%" + HEX.toHexDigits((byte) separator));
            }
        }
        return decoded;
    }
}
