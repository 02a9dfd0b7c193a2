package dev.latchkey.extract;

import dev.latchkey.document.Section;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Mends the words that a typesetter broke at a line's end. Nothing in a file says whether such a hyphen belongs to the word, as in
 * "self-service", or not, as in "reim-bursement". The text gets the likelier spelling. Unless the rest of the file shows that the hyphen
 * is the typesetter's, the other is kept too, between its neighbours, so that a search finds either, also in a phrase.
 */
final class LineEndHyphens {
    private static final char SOFT_HYPHEN = '\u00AD';
    private static final Pattern BREAK = Pattern.compile("[-\u2010](?<=\\p{L}.)\n(?=\\p{L})");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\u2010-]++");
    private static final Set<String> HYPHENATED_PREFIXES = Set.of("self", "well", "non", "cross", "half");
    private static final int LONGEST_PART = 60;
    private static final int NEIGHBOURS = 3;

    private final String text;
    private final Set<String> vocabulary = new HashSet<>();
    private final BitSet dropped = new BitSet();
    private final Set<String> otherSpellings = new LinkedHashSet<>();

    private LineEndHyphens(String text) {
        this.text = text;
    }

    /** Typeset characters with a plain hyphen for a soft one at their end, where it shows. Other soft hyphens are dropped later. */
    static char[] withVisibleHyphen(char[] characters, int from, int to) {
        char[] line = Arrays.copyOfRange(characters, from, to);
        int last = line.length - 1;
        while (last > 0 && line[last] == ' ') {
            last--;
        }
        if (last >= 0 && line[last] == SOFT_HYPHEN) {
            line[last] = '-';
        }
        return line;
    }

    /** Mends the breaks among the typeset characters. Text and other spellings together stay within {@code most} characters. */
    static FileText mend(String text, BitSet typeset, List<Section> sections, int most) {
        int[] hyphens = typeset.isEmpty()
                ? new int[0]
                : BREAK.matcher(text)
                        .results()
                        .filter(found -> typeset.get(found.start()) && typeset.get(found.end()))
                        .mapToInt(found -> found.start())
                        .toArray();
        return hyphens.length == 0
                ? new FileText(text, "", sections)
                : new LineEndHyphens(text).mendAt(hyphens, sections, most);
    }

    private FileText mendAt(int[] hyphens, List<Section> sections, int most) {
        for (Matcher word = WORD.matcher(text); word.find(); ) {
            vocabulary.add(fold(word.group()));
        }
        for (int hyphen : hyphens) {
            decide(hyphen);
        }
        String mended = kept();
        TextBuffer others = new TextBuffer();
        char[] lines = String.join("\n", otherSpellings).toCharArray();
        others.appendLines(lines, 0, lines.length, most - mended.length());
        return new FileText(mended, others.toString(), shifted(sections, mended));
    }

    private void decide(int hyphen) {
        int start = endOfPart(hyphen - 1, -1) + 1;
        int end = endOfPart(hyphen + 2, 1);
        String head = text.substring(start, hyphen);
        String tail = text.substring(hyphen + 2, end);
        boolean isKnownJoined = vocabulary.contains(fold(head + tail));
        boolean isKnownHyphenated = vocabulary.contains(fold(head + '-' + tail));
        boolean keepsHyphen = !isKnownJoined && (isKnownHyphenated || looksLikeCompound(head, tail));
        dropped.set(keepsHyphen ? hyphen + 1 : hyphen, hyphen + 2);
        if (isKnownHyphenated || !isKnownJoined) {
            String before = text.substring(pastNeighbours(start - 1, -1) + 1, start);
            String after = text.substring(end, pastNeighbours(end, 1));
            String line = before + head + (keepsHyphen ? "" : "-") + tail + after;
            otherSpellings.add(line.replace('\n', ' '));
        }
    }

    /** A typesetter leaves at least two letters behind, and breaks a compound only at its own hyphens. */
    private static boolean looksLikeCompound(String head, String tail) {
        return head.length() < 2
                || fold(head + tail).contains("-")
                || HYPHENATED_PREFIXES.contains(fold(head))
                || (Character.isUpperCase(tail.charAt(0)) && Character.isLowerCase(head.charAt(head.length() - 1)));
    }

    /** The first index, in a direction, that is no longer in the word. */
    private int endOfPart(int from, int step) {
        int index = from;
        while (isNear(index, from, LONGEST_PART) && isInWord(text.charAt(index))) {
            index += step;
        }
        return index;
    }

    /** The index, in a direction, of the space beyond the next few words. */
    private int pastNeighbours(int from, int step) {
        int index = from;
        for (int spaces = 0; isNear(index, from, NEIGHBOURS * LONGEST_PART); index += step) {
            if (text.charAt(index) <= ' ' && ++spaces > NEIGHBOURS) {
                break;
            }
        }
        return index;
    }

    private boolean isNear(int index, int from, int distance) {
        return index >= 0 && index < text.length() && Math.abs(index - from) < distance;
    }

    private String kept() {
        StringBuilder kept = new StringBuilder(text.length());
        int from = 0;
        for (int next = dropped.nextSetBit(0); next >= 0; next = dropped.nextSetBit(from)) {
            kept.append(text, from, next);
            from = next + 1;
        }
        return kept.append(text, from, text.length()).toString();
    }

    /** A word that is broken across two pages goes to the first. */
    private List<Section> shifted(List<Section> sections, String mended) {
        int[] gaps = dropped.stream().toArray();
        List<Section> shifted = new ArrayList<>();
        int end = 0;
        for (Section section : sections) {
            int start = Math.max(end, shift(section.start(), gaps));
            end = Math.max(start, shift(section.end(), gaps));
            while (end < mended.length() && mended.charAt(end) > ' ') {
                end++;
            }
            while (start < end && mended.charAt(start) <= ' ') {
                start++;
            }
            if (start < end) {
                shifted.add(new Section(start, end, section.headings(), section.place()));
            }
        }
        return shifted;
    }

    private static int shift(int offset, int[] gaps) {
        int found = Arrays.binarySearch(gaps, offset);
        return offset - (found < 0 ? -found - 1 : found);
    }

    private static boolean isInWord(char character) {
        return Character.isLetter(character) || character == '-' || character == '\u2010';
    }

    private static String fold(String word) {
        return word.replace('\u2010', '-').toLowerCase(Locale.ROOT);
    }
}
