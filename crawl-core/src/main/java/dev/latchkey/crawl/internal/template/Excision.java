package dev.latchkey.crawl.internal.template;

import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.document.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Cuts some blocks out of a document's text, and makes its sections and the words of its links agree with what is left.
 *
 * @param cuts in the order of the text
 */
record Excision(Document page, List<Block> cuts) {
    Document result() {
        StringBuilder kept = new StringBuilder();
        int from = 0;
        for (Block cut : cuts) {
            kept.append(page.text(), from, cut.start());
            from = Math.min(cut.end() + 1, page.text().length());
        }
        String text =
                kept.append(page.text(), from, page.text().length()).toString().stripTrailing();
        return page.toBuilder()
                .text(text, sectionsIn(text))
                .links(linksWithoutCutTexts())
                .build();
    }

    private List<Section> sectionsIn(String text) {
        Set<String> cutHeadings = cuts.stream()
                .filter(cut -> cut.key().heading())
                .map(cut -> cut.textIn(page))
                .collect(Collectors.toSet());
        List<Section> sections = new ArrayList<>();
        for (Section section : page.sections()) {
            int start = moved(section.start());
            int end = Math.min(moved(section.end()), text.length());
            while (end > start && text.charAt(end - 1) == '\n') {
                end--;
            }
            if (start < end) {
                List<String> headings = section.headings().stream()
                        .filter(heading -> !cutHeadings.contains(heading))
                        .toList();
                sections.add(new Section(start, end, headings, section.place()));
            }
        }
        return sections;
    }

    /** The words of a menu are found neither here nor at its targets. */
    private List<Hyperlink> linksWithoutCutTexts() {
        String cutText = cuts.stream().map(cut -> cut.textIn(page)).collect(Collectors.joining("\n"));
        return page.links().stream()
                .map(link -> new Hyperlink(
                        link.target(),
                        link.text()
                                .lines()
                                .filter(line -> !cutText.contains(line))
                                .collect(Collectors.joining("\n"))))
                .toList();
    }

    /** Where an offset of the whole text is once the blocks, each with its line feed, are gone. */
    private int moved(int offset) {
        return offset
                - cuts.stream()
                        .takeWhile(cut -> cut.start() < offset)
                        .mapToInt(cut -> Math.min(cut.end() + 1, offset) - cut.start())
                        .sum();
    }
}
