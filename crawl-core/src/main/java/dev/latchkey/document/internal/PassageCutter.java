package dev.latchkey.document.internal;

import static java.util.stream.Collectors.toSet;

import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Cuts a document's text into passages. None crosses the end of a section. Within one, a passage is a paragraph: short ones are
 * joined to the next, and a long one is cut between sentences.
 */
public final class PassageCutter {
    /** The most characters in a passage, unless a request says otherwise. Vectors are always made for this length. */
    public static final int DEFAULT_MAX_LENGTH = 1_500;

    private static final String CLOSING_MARKS = ".!?\"”»)。！？؟।";

    private final String text;
    private final int maxLength;

    /** A shorter passage says too little to stand alone, so it goes on into the next paragraph. */
    private final int minLength;

    private final List<Section> passages = new ArrayList<>();

    private PassageCutter(String text, int maxLength) {
        this.text = text;
        this.maxLength = maxLength;
        this.minLength = maxLength / 4;
    }

    /** The passages in order, each with the headings and the place of its section. */
    public static List<Section> cut(Document document, int maxLength) {
        PassageCutter cutter = new PassageCutter(document.text(), maxLength);
        int done = 0;
        for (Section section : document.sections()) {
            cutter.cutUnsectioned(done, section.start());
            cutter.cutSection(section);
            done = section.end();
        }
        cutter.cutUnsectioned(done, document.text().length());
        return cutter.withoutOuterHeadings();
    }

    /** Whether a passage of a text is nothing but its own heading. */
    public static boolean isBareHeading(Section passage, String text) {
        return passage.heading()
                .filter(heading -> heading.length() == passage.end() - passage.start()
                        && text.startsWith(heading, passage.start()))
                .isPresent();
    }

    private void cutUnsectioned(int start, int end) {
        if (start < end) {
            cutSection(new Section(start, end, List.of(), Optional.empty()));
        }
    }

    private void cutSection(Section section) {
        int start = afterSpaces(section.start(), section.end());
        while (start < section.end()) {
            int end = endOfPassage(start, section.end());
            passages.add(new Section(start, beforeSpaces(end), section.headings(), section.place()));
            start = afterSpaces(end, section.end());
        }
    }

    /** A heading with no text of its own still stands above the passages that follow it. */
    private List<Section> withoutOuterHeadings() {
        Set<String> parents = passages.stream()
                .flatMap(passage -> passage.headings().stream()
                        .limit(Math.max(0, passage.headings().size() - 1)))
                .collect(toSet());
        return passages.stream()
                .filter(passage -> !(isBareHeading(passage, text)
                        && parents.contains(passage.heading().orElseThrow())))
                .toList();
    }

    private int endOfPassage(int start, int endOfSection) {
        int end = endOfParagraph(start + minLength, Math.min(endOfSection, start + 2 * maxLength));
        if (end - start <= maxLength) {
            boolean takesScrap = endOfSection - end < minLength / 3 && endOfSection - start <= maxLength;
            return takesScrap ? endOfSection : end;
        }
        // A paragraph that is a little too long is halved, which leaves no scrap.
        return lastBreak(start, start + Math.min(maxLength, (end - start + minLength) / 2));
    }

    private int endOfParagraph(int from, int limit) {
        for (int index = from; index < limit; index++) {
            if (text.charAt(index) == '\n' && endsParagraph(index)) {
                return index;
            }
        }
        return limit;
    }

    /** Plain text and PDFs break their lines within sentences too. */
    private boolean endsParagraph(int lineBreak) {
        return text.startsWith("\n", lineBreak + 1)
                || text.startsWith("\r\n", lineBreak + 1)
                || (lineBreak > 1
                        && CLOSING_MARKS.indexOf(text.charAt(lineBreak - (text.charAt(lineBreak - 1) == '\r' ? 2 : 1)))
                                >= 0);
    }

    /** The last end of a sentence, or else of a line, a word or a character. */
    private int lastBreak(int start, int limit) {
        String room = text.substring(start, limit + 1);
        BreakIterator sentences = BreakIterator.getSentenceInstance(Locale.ROOT);
        sentences.setText(room);
        return IntStream.of(sentences.preceding(room.length() - 1), room.lastIndexOf('\n'), room.lastIndexOf(' '))
                .filter(length -> length >= minLength)
                .map(length -> start + length)
                .findFirst()
                .orElse(Character.isLowSurrogate(text.charAt(limit)) ? limit - 1 : limit);
    }

    private int afterSpaces(int from, int limit) {
        int index = from;
        while (index < limit && Character.isWhitespace(text.charAt(index))) {
            index++;
        }
        return index;
    }

    private int beforeSpaces(int end) {
        int index = end;
        while (Character.isWhitespace(text.charAt(index - 1))) {
            index--;
        }
        return index;
    }
}
