package dev.latchkey.serve.export;

import dev.latchkey.pattern.InvalidPatternException;
import dev.latchkey.pattern.PatternLine;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.spi.ListText;
import java.util.ArrayList;
import java.util.List;

/**
 * A leaf of URL patterns, without the lines that cannot be read.
 *
 * @param unreadable those lines
 */
record PatternLeaf(PatternList patterns, List<String> unreadable) {
    static PatternLeaf read(String place, ExportNode leaf, Findings findings) {
        List<String> lines = new ArrayList<>(ListText.lines(leaf.text()));
        List<String> unreadable = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            try {
                PatternList.of(lines.get(index));
            } catch (InvalidPatternException e) {
                String cause = String.valueOf(e.getMessage()).replaceFirst("^Line 1: ", "");
                findings.skipped(place + '/' + leaf.tag(), "line " + (index + 1) + ": " + cause);
                unreadable.add(lines.set(index, ""));
            }
        }
        return new PatternLeaf(PatternList.of(lines.toArray(String[]::new)), unreadable);
    }

    /** Whether a list of what to include and one of what to exclude let more in for the lines that they have lost. */
    static boolean areWidened(PatternLeaf include, PatternLeaf exclude) {
        return include.unreadable.stream().anyMatch(line -> line.startsWith("-")) || !exclude.unreadable.isEmpty();
    }

    int size() {
        return patterns.lines().size();
    }

    String[] lines() {
        return patterns.lines().stream().map(PatternLine::text).toArray(String[]::new);
    }
}
