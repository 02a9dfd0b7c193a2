package dev.latchkey.extract;

import dev.latchkey.document.Section;
import dev.latchkey.extract.MarkedText.Mark;
import dev.latchkey.extract.PageHeadings.Heading;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Is told of all that a reader sees of a page, and makes the main text of it. */
final class PageBody {
    /**
     * What the body says.
     *
     * @param date the one that its {@code time} elements give
     */
    record Result(
            String text, String unquotedText, List<Section> sections, Optional<Instant> date, boolean truncated) {}

    private final MarkedText text = new MarkedText();
    private final PageText writer = new PageText(text);
    private final WordBreaks wordBreaks = new WordBreaks(text);
    private final RubyReadings readings = new RubyReadings(text);
    private final Landmarks landmarks = new Landmarks(text);
    private final PageHeadings headings = new PageHeadings(text);
    private final PageAnchors anchors = new PageAnchors(text);
    private final PageTimes times = new PageTimes(text, landmarks);
    private final Selection selection;
    private boolean hasSelectedText;

    PageBody(Selection selection) {
        this.selection = selection;
    }

    void startTag(HtmlTag tag) {
        Element element = tag.element();
        landmarks.startTag(tag);
        headings.startTag(tag);
        wordBreaks.startTag(tag);
        readings.startTag(element);
        switch (element) {
            case A -> anchors.start(tag, headings.isInHeading());
            case TIME -> startTime(tag);
            default -> separate(element);
        }
    }

    void endTag(HtmlTag tag) {
        Element element = tag.element();
        landmarks.endTag(tag);
        headings.endTag(element);
        wordBreaks.endTag(element);
        readings.endTag(element);
        switch (element) {
            case A -> anchors.end();
            case TIME -> times.end();
            default -> separate(element);
        }
    }

    /** Adds text that stands at a position in the page's source. */
    void text(char[] characters, int from, int to, int position) {
        if (from == to || (writer.isIndexing() && readings.take(characters, from, to))) {
            return;
        }
        int start = text.length();
        writer.append(characters, from, to);
        if (selection.boilerplate().get(position)) {
            text.mark(Mark.OMITTED, start, text.length());
        } else if (selection.mainText().get(position)) {
            text.mark(Mark.SELECTED, start, text.length());
            hasSelectedText |= text.length() > start;
        }
    }

    void comment(String comment) {
        writer.obey(comment);
    }

    /**
     * Ends the page.
     *
     * @param most how many characters to keep
     * @param linkTexts is told of each link in the main text, and of its words
     */
    Result finish(String title, int most, BiConsumer<String, String> linkTexts) {
        wordBreaks.finish();
        landmarks.finish();
        List<Heading> allHeadings = headings.finish();
        if (hasSelectedText) {
            omitUnselected();
        } else {
            new MainText(text, landmarks, allHeadings, title).omitBoilerplate();
        }
        anchors.forEach(linkTexts);

        SortedText sorted = new SortedText(text, most);
        Outline outline = headings.outline(sorted);
        sorted.advanceTo(text.length());
        readings.addTo(sorted);
        String quoted = sorted.quoted();
        return new Result(quoted, sorted.unquoted(), outline.sectionsOf(quoted), times.best(), sorted.isTruncated());
    }

    private void startTime(HtmlTag time) {
        if (writer.isIndexing()) {
            times.start(time);
        }
    }

    private void separate(Element element) {
        if (headings.isInHeading() && PageHeadings.isWithinLine(element)) {
            text.endWord();
        } else if (element.isBlock()) {
            text.endBlock();
        }
    }

    private void omitUnselected() {
        for (int offset = 0; offset < text.length(); offset++) {
            if (!text.is(Mark.SELECTED, offset)) {
                text.mark(Mark.OMITTED, offset, offset + 1);
            }
        }
    }
}
