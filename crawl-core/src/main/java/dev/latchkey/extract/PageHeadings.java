package dev.latchkey.extract;

import dev.latchkey.document.Section.Place;
import dev.latchkey.extract.MarkedText.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Finds a page's headings, and the anchors by which a link can lead to each. */
final class PageHeadings {
    private static final int NONE = 0;

    /**
     * A heading that has text.
     *
     * @param anchor empty if it has none
     */
    record Heading(int start, int end, int level, String anchor) {}

    private final MarkedText text;
    private final List<Heading> headings = new ArrayList<>();

    // The last id, and the length of the text when it was met. It leads to a heading that starts there.
    private String lastId = "";
    private int lastIdOffset;

    private int level = NONE;
    private int start;
    private String anchor = "";
    private boolean anchorIsOwn;

    PageHeadings(MarkedText text) {
        this.text = text;
    }

    void startTag(HtmlTag tag) {
        Element element = tag.element();
        endAt(element);
        String id = idOf(tag);
        if (element == Element.HEADING) {
            end();
            level = tag.name().charAt(1) - '0';
            start = text.length();
            anchor = lastIdOffset == start ? lastId : "";
            anchorIsOwn = false;
        }
        if (id.isEmpty()) {
            return;
        }
        if (level == NONE) {
            lastId = id;
            lastIdOffset = text.length();
        } else if (!anchorIsOwn && (anchor.isEmpty() || text.length() == start)) {
            anchor = id;
            anchorIsOwn = true;
        }
    }

    void endTag(Element element) {
        if (element == Element.HEADING) {
            end();
        } else {
            endAt(element);
        }
    }

    boolean isInHeading() {
        return level != NONE;
    }

    /** All headings, once the page has ended. */
    List<Heading> finish() {
        end();
        return headings;
    }

    /** Sorts the text up to its last heading, and outlines the result. A heading without an anchor takes that of the one it is under. */
    Outline outline(SortedText sorted) {
        Outline outline = new Outline();
        NavigableMap<Integer, String> anchors = new TreeMap<>();
        for (Heading heading : headings) {
            int offset = sorted.advanceTo(heading.start());
            sorted.advanceTo(heading.end());
            String words = sorted.lineAt(offset);
            if (words.isEmpty()) {
                continue;
            }
            anchors.tailMap(heading.level(), true).clear();
            if (!heading.anchor().isEmpty()) {
                anchors.put(heading.level(), heading.anchor());
            }
            outline.heading(offset, heading.level(), words);
            outline.place(
                    offset,
                    Optional.ofNullable(anchors.lastEntry())
                            .map(Map.Entry::getValue)
                            .map(Place::anchor));
        }
        return outline;
    }

    /** A heading is one line, so that one which is left open ends at the next block. */
    private void endAt(Element element) {
        if (level != NONE && text.length() > start && element.isBlock() && !isWithinLine(element)) {
            end();
        }
    }

    /** Whether an element that sets its text apart elsewhere only ends a word in a heading. */
    static boolean isWithinLine(Element element) {
        return element == Element.BR || element == Element.SVG;
    }

    private void end() {
        if (level != NONE && text.length() > start && headings.size() < Outline.MAX_SECTIONS) {
            text.mark(Mark.HEADING, start, text.length());
            headings.add(new Heading(start, text.length(), level, anchor));
        }
        level = NONE;
    }

    private static String idOf(HtmlTag tag) {
        return switch (tag.element()) {
            case HTML, META, LINK, SCRIPT, STYLE, INPUT, SVG -> "";
            case A -> tag.has(Attribute.ID) ? tag.value(Attribute.ID) : tag.value(Attribute.NAME);
            default -> tag.value(Attribute.ID);
        };
    }
}
