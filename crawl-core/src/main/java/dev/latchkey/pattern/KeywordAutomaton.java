package dev.latchkey.pattern;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;

/**
 * Finds which of many keywords a text holds, in one pass over the text, by the method of Aho and Corasick. Immutable.
 *
 * <p>A state stands for a prefix of some keyword. States are numbered breadth first, so the children of each are neighbours, in
 * the order of their characters.
 */
final class KeywordAutomaton {
    private static final int ROOT = 0;
    private static final int NONE = -1;

    /** The keywords from {@code from} until {@code to}, which share the prefix of one state. */
    private record Branch(int from, int to, int prefixLength) {}

    /** The last character of each state's prefix. */
    private final char[] label;

    /** A state's children end where those of the next state begin. */
    private final int[] firstChild;

    /** The state of the longest proper suffix of each state's prefix. */
    private final int[] fallback;

    /** The longest keyword with which each state's prefix ends. */
    private final int[] longestKeyword;

    /** For each keyword, the longest other one with which it ends. */
    private final int[] shorterKeyword;

    /** The keywords must be sorted and distinct. Each is known by its place in the list. */
    KeywordAutomaton(List<String> keywords) {
        int states = countPrefixes(keywords);
        this.label = new char[states];
        this.firstChild = new int[states + 1];
        this.fallback = new int[states];
        this.longestKeyword = new int[states];
        this.shorterKeyword = new int[keywords.size()];
        build(keywords);
    }

    /** The places of the keywords that occur in any of the texts. */
    BitSet keywordsIn(List<String> texts) {
        BitSet found = new BitSet();
        addKeywords(ROOT, found);
        for (String text : texts) {
            int state = ROOT;
            for (int index = 0; index < text.length(); index++) {
                state = next(state, text.charAt(index));
                addKeywords(state, found);
            }
        }
        return found;
    }

    /** With a keyword that was found before, all shorter ones were found too. */
    private void addKeywords(int state, BitSet found) {
        int keyword = longestKeyword[state];
        while (keyword != NONE && !found.get(keyword)) {
            found.set(keyword);
            keyword = shorterKeyword[keyword];
        }
    }

    private int next(int from, char character) {
        for (int state = from; ; state = fallback[state]) {
            int child = Arrays.binarySearch(label, firstChild[state], firstChild[state + 1], character);
            if (child >= 0) {
                return child;
            }
            if (state == ROOT) {
                return ROOT;
            }
        }
    }

    /** A state falls back to a shallower one, which is complete by the time that it is needed. */
    private void build(List<String> keywords) {
        Queue<Branch> waiting = new ArrayDeque<>(List.of(new Branch(0, keywords.size(), 0)));
        int child = ROOT + 1;
        for (int state = ROOT; !waiting.isEmpty(); state++) {
            Branch branch = waiting.remove();
            int depth = branch.prefixLength();
            int keyword = branch.from();
            longestKeyword[state] = state == ROOT ? NONE : longestKeyword[fallback[state]];
            if (keyword < branch.to() && keywords.get(keyword).length() == depth) {
                shorterKeyword[keyword] = longestKeyword[state];
                longestKeyword[state] = keyword++;
            }
            firstChild[state] = child;
            while (keyword < branch.to()) {
                int first = keyword;
                char character = keywords.get(first).charAt(depth);
                while (keyword < branch.to() && keywords.get(keyword).charAt(depth) == character) {
                    keyword++;
                }
                label[child] = character;
                fallback[child] = state == ROOT ? ROOT : next(fallback[state], character);
                waiting.add(new Branch(first, keyword, depth + 1));
                child++;
            }
        }
        firstChild[label.length] = child;
    }

    /** The empty prefix counts too. */
    private static int countPrefixes(List<String> keywords) {
        int prefixes = 1;
        char[] previous = {};
        for (String keyword : keywords) {
            char[] characters = keyword.toCharArray();
            int shared = Math.max(0, Arrays.mismatch(previous, characters));
            prefixes += characters.length - shared;
            previous = characters;
        }
        return prefixes;
    }
}
