package dev.latchkey.extract;

import java.util.List;

/** Writes a document's sections so that a test can compare them at a glance. */
final class Sections {
    private Sections() {}

    /** Each as in {@code PAGE 2 [Leave, Parents] Parents|Sixteen weeks}, with a bar for a line break. */
    static List<String> of(Extraction document) {
        return document.sections().stream()
                .map(section -> section.place()
                                .map(place -> place.kind() + " " + place.name() + " ")
                                .orElse("")
                        + section.headings()
                        + " "
                        + document.text()
                                .substring(section.start(), section.end())
                                .replace('\n', '|'))
                .toList();
    }
}
