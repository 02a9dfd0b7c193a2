package dev.latchkey.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.HexFormat;

/** The escapes of a URL's path and query. */
final class PercentEncoding {
    private static final HexFormat ESCAPES = HexFormat.of().withPrefix("%").withUpperCase();

    private PercentEncoding() {}

    /** Writes escapes in upper case, undoes those of unreserved characters and some others, and escapes a stray percent sign. */
    static String normalize(String text, String others) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        StringBuilder result = new StringBuilder(text.length());
        int index = 0;
        while (index < text.length()) {
            if (startsEscape(text, index)) {
                appendByte(result, HexFormat.fromHexDigits(text, index + 1, index + 3), others);
                index += 3;
            } else {
                char next = text.charAt(index++);
                result.append(next == '%' ? "%25" : String.valueOf(next));
            }
        }
        return result.toString();
    }

    /** Escapes the non-ASCII characters of a link's query in a legacy charset. The path is always UTF-8. */
    static String encodeQuery(String link, Charset charset) {
        int query = link.indexOf('?');
        if (query < 0
                || charset.equals(UTF_8)
                || !charset.canEncode()
                || charset.name().contains("UTF-")) {
            return link;
        }
        StringBuilder result = new StringBuilder(link.substring(0, query));
        link.substring(query).codePoints().forEach(character -> result.append(encode(character, charset)));
        return result.toString();
    }

    /** Escapes what could end an attribute or a header, and all that is not ASCII. The rest is for a page's scripts to read. */
    static String encodeFragment(String fragment) {
        StringBuilder result = new StringBuilder(fragment.length());
        for (byte next : fragment.getBytes(UTF_8)) {
            if (next <= ' ' || next == 0x7F || "\"<>`".indexOf(next) >= 0) {
                ESCAPES.formatHex(result, new byte[] {next});
            } else {
                result.append((char) next);
            }
        }
        return result.toString();
    }

    private static String encode(int codePoint, Charset charset) {
        String character = Character.toString(codePoint);
        if (codePoint < 0x80) {
            return character;
        }
        return charset.newEncoder().canEncode(character)
                ? ESCAPES.formatHex(character.getBytes(charset))
                : "%26%23" + codePoint + "%3B";
    }

    private static boolean startsEscape(String text, int index) {
        return text.charAt(index) == '%'
                && index + 2 < text.length()
                && HexFormat.isHexDigit(text.charAt(index + 1))
                && HexFormat.isHexDigit(text.charAt(index + 2));
    }

    private static void appendByte(StringBuilder result, int value, String others) {
        boolean unreserved = value < 0x80 && (Character.isLetterOrDigit(value) || "-._~".indexOf(value) >= 0);
        if (unreserved || others.indexOf(value) >= 0) {
            result.append((char) value);
        } else {
            ESCAPES.formatHex(result, new byte[] {(byte) value});
        }
    }
}
