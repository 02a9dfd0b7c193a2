package dev.latchkey.extract;

import static dev.latchkey.extract.HtmlSource.endsName;
import static dev.latchkey.extract.HtmlSource.isSpace;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** A view of one tag at a time. Attributes are read from the source when asked for, since most never are. */
final class HtmlTag {
    private static final int NAMES_REMEMBERED = 256;

    private record Name(String written, Element element) {}

    private final HtmlSource source;
    private final char[] characters;
    private final @Nullable Name[] recentNames = new Name[NAMES_REMEMBERED];
    private final Attribute[] wanted = Attribute.values();

    /** Where the value of each wanted attribute starts, or zero if the tag has none. */
    private final int[] starts = new int[wanted.length];

    private final int[] ends = new int[wanted.length];
    private boolean attributesRead;
    private Name name = new Name("", Element.OTHER);

    private int attributesStart;
    private int end;
    private boolean closesItself;

    private int cursor;
    private int keyStart;
    private int keyEnd;
    private int valueStart;
    private int valueEnd;

    HtmlTag(HtmlSource source) {
        this.source = source;
        this.characters = source.characters();
    }

    /** Moves to the tag whose name starts at a position. False if the page ends inside it. */
    boolean readAt(int nameStart) {
        int hash = 0;
        for (cursor = nameStart; cursor < source.length() && !endsName(characters[cursor]); cursor++) {
            hash = 31 * hash + characters[cursor];
        }

        name = name(nameStart, cursor, Math.floorMod(hash, NAMES_REMEMBERED));
        attributesStart = cursor;
        attributesRead = false;
        int lastValueEnd = cursor;
        while (nextAttribute()) {
            lastValueEnd = cursor;
        }
        closesItself = cursor > lastValueEnd && characters[cursor - 1] == '/';
        end = cursor + 1;
        return cursor < source.length();
    }

    Element element() {
        return name.element();
    }

    /** The element's name, in lower case. */
    String name() {
        return name.written();
    }

    /** The position after the tag. */
    int end() {
        return end;
    }

    boolean closesItself() {
        return closesItself;
    }

    /** The value of an attribute. Where it repeats, the first counts. */
    Optional<String> attribute(Attribute attribute) {
        return has(attribute) ? Optional.of(value(attribute)) : Optional.empty();
    }

    /** The same, or an empty text if there is none. */
    String value(Attribute attribute) {
        if (!has(attribute)) {
            return "";
        }
        String value = source.text(starts[attribute.slot()], ends[attribute.slot()]);
        return value.indexOf('&') < 0 ? value : CharacterReferences.inAttribute(value);
    }

    /** Whether an attribute that lists words has this one, in any case. */
    boolean lists(Attribute attribute, String word) {
        if (!has(attribute)) {
            return false;
        }
        StringTokenizer words = new StringTokenizer(value(attribute), " \t\n\f\r,");
        while (words.hasMoreTokens()) {
            if (words.nextToken().equalsIgnoreCase(word)) {
                return true;
            }
        }
        return false;
    }

    boolean has(Attribute attribute) {
        if (!attributesRead) {
            readAttributes();
        }
        return starts[attribute.slot()] > 0;
    }

    private void readAttributes() {
        attributesRead = true;
        Arrays.fill(starts, 0);
        cursor = attributesStart;
        while (nextAttribute()) {
            for (int slot = 0; slot < wanted.length; slot++) {
                String key = wanted[slot].written();
                if (keyEnd - keyStart == key.length() && starts[slot] == 0 && source.has(key, keyStart)) {
                    starts[slot] = valueStart;
                    ends[slot] = valueEnd;
                }
            }
        }
    }

    private Name name(int from, int to, int slot) {
        Name known = recentNames[slot];
        if (known == null || known.written().length() != to - from || !source.has(known.written(), from)) {
            String written = source.text(from, to).toLowerCase(Locale.ROOT);
            known = new Name(written, Element.named(written));
            recentNames[slot] = known;
        }
        return known;
    }

    /** Moves the cursor over one attribute; or else to the closing bracket, and returns false. */
    private boolean nextAttribute() {
        while (source.at(cursor) == '/' || isSpace(source.at(cursor))) {
            cursor++;
        }
        if (cursor >= source.length() || characters[cursor] == '>') {
            return false;
        }
        keyStart = cursor++;
        while (cursor < source.length() && !endsName(characters[cursor]) && characters[cursor] != '=') {
            cursor++;
        }
        keyEnd = cursor;
        skipSpaces();
        if (source.at(cursor) == '=') {
            cursor++;
            skipSpaces();
            readValue();
        } else {
            valueStart = cursor;
            valueEnd = cursor;
        }
        return true;
    }

    private void readValue() {
        char quote = source.at(cursor);
        if (quote == '"' || quote == '\'') {
            valueStart = cursor + 1;
            valueEnd = source.find(quote, valueStart);
            cursor = Math.min(valueEnd + 1, source.length());
            return;
        }
        valueStart = cursor;
        while (cursor < source.length() && characters[cursor] != '>' && !isSpace(characters[cursor])) {
            cursor++;
        }
        valueEnd = cursor;
    }

    private void skipSpaces() {
        while (isSpace(source.at(cursor))) {
            cursor++;
        }
    }
}
