package dev.latchkey.crawl.internal.template;

import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** One line of a document's text, which on a web page is a paragraph, a cell or an item of a list. */
record Block(int start, int end, Key key) {
    /** A template stands around a page's own text, so only this many blocks from each end are looked at. */
    private static final int MAX_FROM_EACH_END = 300;

    /** Stands for the text, which it does not hold. A page's heading is not the item of the menu that has the same words. */
    record Key(int hash, int length, boolean heading) {}

    /** The first and last blocks of a document, in order. */
    static List<Block> outermostOf(Document document) {
        String text = document.text();
        Set<Integer> headings = document.sections().stream()
                .filter(section -> startsWithHeading(text, section))
                .map(Section::start)
                .collect(Collectors.toSet());
        List<Block> blocks = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int lineFeed = text.indexOf('\n', start);
            int end = lineFeed < 0 ? text.length() : lineFeed;
            blocks.add(new Block(
                    start, end, new Key(text.substring(start, end).hashCode(), end - start, headings.contains(start))));
            start = blocks.size() == MAX_FROM_EACH_END ? Math.max(end + 1, startOfLastBlocks(text)) : end + 1;
        }
        return blocks;
    }

    String textIn(Document document) {
        return document.text().substring(start, end);
    }

    private static boolean startsWithHeading(String text, Section section) {
        return section.heading()
                .filter(heading -> text.startsWith(heading, section.start()))
                .isPresent();
    }

    private static int startOfLastBlocks(String text) {
        int lineFeed = text.length();
        for (int count = 0; count < MAX_FROM_EACH_END && lineFeed >= 0; count++) {
            lineFeed = text.lastIndexOf('\n', lineFeed - 1);
        }
        return lineFeed + 1;
    }
}
