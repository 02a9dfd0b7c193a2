package dev.latchkey.pattern;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Narrows a list to the lines that may match a URL, by their {@linkplain Condition#keywords() keywords}. It may keep a line that
 * does not match, and never drops one that does. Immutable.
 */
final class KeywordFilter {
    private final KeywordAutomaton automaton;
    private final List<List<Integer>> linesByKeyword;

    KeywordFilter(List<List<String>> keywordsByLine) {
        SortedMap<String, List<Integer>> lines = new TreeMap<>();
        for (int line = 0; line < keywordsByLine.size(); line++) {
            for (String keyword : keywordsByLine.get(line)) {
                lines.computeIfAbsent(foldCase(keyword), absent -> new ArrayList<>())
                        .add(line);
            }
        }
        this.automaton = new KeywordAutomaton(List.copyOf(lines.keySet()));
        this.linesByKeyword = lines.values().stream().map(List::copyOf).toList();
    }

    /** The places of the lines of which the URL holds a keyword. */
    BitSet candidates(SplitUrl url) {
        BitSet keywords = automaton.keywordsIn(spellingsOf(url));
        BitSet lines = new BitSet();
        for (int keyword = keywords.nextSetBit(0); keyword >= 0; keyword = keywords.nextSetBit(keyword + 1)) {
            linesByKeyword.get(keyword).forEach(lines::set);
        }
        return lines;
    }

    /** Every text that a condition may compare, in folded case. Most are only a part of the URL as given, and need no search. */
    private static List<String> spellingsOf(SplitUrl url) {
        List<String> others = new ArrayList<>(Respelling.all(url));
        others.add(url.authority().host() + url.path());
        others.add(url.authority().host() + url.readablePath());
        List<String> spellings = new ArrayList<>(List.of(url.text()));
        for (String other : others) {
            if (spellings.stream().noneMatch(spelling -> spelling.endsWith(other))) {
                spellings.add(other);
            }
        }
        spellings.replaceAll(KeywordFilter::foldCase);
        return spellings;
    }

    /**
     * Unlike {@link String#toLowerCase}, it treats a character alike wherever it stands, so a part of a text stays a part of it.
     * Half of a surrogate pair has no case of its own, so all halves count as one character.
     */
    private static String foldCase(String text) {
        char[] characters = text.toCharArray();
        for (int index = 0; index < characters.length; index++) {
            char character = characters[index];
            characters[index] = Character.isSurrogate(character)
                    ? Character.MIN_SURROGATE
                    : Character.toLowerCase(Character.toUpperCase(character));
        }
        return new String(characters);
    }
}
