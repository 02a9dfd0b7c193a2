package dev.latchkey.extract;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;

/**
 * The characters of a page, and ways to look at them. A search that finds nothing returns the position at which it ended.
 *
 * @param characters an array of which the first {@code length} count
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared or copied.
record HtmlSource(char[] characters, int length) {
    static HtmlSource decode(byte[] bytes, Charset charset) {
        CharBuffer decoded = charset.decode(ByteBuffer.wrap(bytes));
        return new HtmlSource(decoded.array(), decoded.limit());
    }

    /** The character at a position, or a null past the end. */
    char at(int position) {
        return position < length ? characters[position] : 0;
    }

    boolean isLetter(int position) {
        char lower = lowerCase(at(position));
        return lower >= 'a' && lower <= 'z';
    }

    /** Whether a lower-case text stands at a position, in any case. */
    boolean has(String text, int position) {
        for (int index = 0; index < text.length(); index++) {
            if (lowerCase(at(position + index)) != text.charAt(index)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the beginning of a tag stands at a position, with its name complete. */
    boolean isTag(String beginning, int position) {
        return has(beginning, position) && endsName(at(position + beginning.length()));
    }

    int find(char wanted, int from) {
        return find(wanted, from, length);
    }

    int find(char wanted, int from, int to) {
        int position = from;
        while (position < to && characters[position] != wanted) {
            position++;
        }
        return position;
    }

    int find(String wanted, int from) {
        int position = from;
        while (position < length && !has(wanted, position)) {
            position++;
        }
        return position;
    }

    int findEndTag(String element, int from) {
        String beginning = "</" + element;
        int position = find('<', from);
        while (position < length && !isTag(beginning, position)) {
            position = find('<', position + 1);
        }
        return position;
    }

    String text(int from, int to) {
        return new String(characters, from, to - from);
    }

    static boolean isSpace(char character) {
        return character == ' ' || character == '\n' || character == '\t' || character == '\r' || character == '\f';
    }

    static boolean endsName(char character) {
        return character <= '>' && (character == '>' || character == '/' || isSpace(character));
    }

    static char lowerCase(char character) {
        return character >= 'A' && character <= 'Z' ? (char) (character + 'a' - 'A') : character;
    }
}
