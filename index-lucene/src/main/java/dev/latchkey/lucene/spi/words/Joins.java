package dev.latchkey.lucene.spi.words;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.cjk.CJKAnalyzer;
import org.apache.lucene.analysis.th.ThaiAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;

/**
 * Finds the neighbouring words that people also type as one: {@code Wi-Fi}, {@code 1,250,000} and {@code U.S.A.} In scripts that set
 * no words apart, those are the pairs of characters or the Thai words that Lucene's analyzers find. It is told of each word in turn.
 */
final class Joins {
    private static final int LONGEST_JOINED = 40;
    private static final int DIGITS_IN_A_GROUP = 3;

    /** Hears of a word that some of a text's words make together. */
    interface Listener {
        void joined(String word, int start, int end);
    }

    private enum Joint {
        NONE,
        /** Any two neighbours may be a word by themselves, as in {@code Wi-Fi-ready}. */
        HYPHEN,
        THOUSANDS,
        INITIALS,
        PAIRED_CHARACTERS,
        THAI
    }

    /** A class of its own, so that they are loaded only for a text in such a script. */
    private static final class Segmenters {
        static final Analyzer PAIRS = new CJKAnalyzer(CharArraySet.EMPTY_SET);
        static final Analyzer THAI = new ThaiAnalyzer(CharArraySet.EMPTY_SET);
    }

    private final char[] text;
    private final Listener listener;
    private Joint joint = Joint.NONE;
    private int runStart;
    private int words;
    private int lastStart;
    private int lastEnd = -2;

    Joins(char[] text, Listener listener) {
        this.text = text;
        this.listener = listener;
    }

    /** The words that those of a text make together. */
    static List<String> in(String text) {
        List<String> joined = new ArrayList<>();
        char[] letters = text.toCharArray();
        Joins joins = new Joins(letters, (word, start, end) -> joined.add(word));
        for (WordCursor word = new WordCursor(letters); word.next(); ) {
            joins.add(word.start(), word.end());
        }
        joins.finish();
        return joined;
    }

    void add(int start, int end) {
        Joint next = jointBefore(start, end);
        if (next != joint) {
            finish();
            joint = next;
            runStart = lastStart;
            words = 1;
        }
        words++;
        if (next == Joint.HYPHEN) {
            join(lastStart, end);
        }
        if (isDotNetInAName(start, end)) {
            listener.joined(WordCursor.DOT_NET, start - 1, end);
        }
        lastStart = start;
        lastEnd = end;
    }

    /** To be called after the last word. */
    void finish() {
        if (joint == Joint.PAIRED_CHARACTERS || joint == Joint.THAI) {
            segment(joint == Joint.THAI ? Segmenters.THAI : Segmenters.PAIRS);
        } else if (joint != Joint.NONE && (joint != Joint.HYPHEN || words > 2)) {
            join(runStart, lastEnd);
        }
        joint = Joint.NONE;
    }

    private Joint jointBefore(int start, int end) {
        if (start == lastEnd) {
            return unspacedJoint(Character.codePointAt(text, lastStart), Character.codePointAt(text, start));
        }
        if (start != lastEnd + 1) {
            return Joint.NONE;
        }
        char between = text[lastEnd];
        if (between == '-' || between == '_' || between == '‐' || between == '‑') {
            return Joint.HYPHEN;
        }
        if (isOneName(between, start, end)) {
            return Joint.HYPHEN;
        }
        if (end - start == DIGITS_IN_A_GROUP
                && isNumber(start, end)
                && lastEnd - lastStart <= DIGITS_IN_A_GROUP
                && isNumber(lastStart, lastEnd)) {
            return ",.'’ \u00A0\u2009\u202F".indexOf(between) >= 0 ? Joint.THOUSANDS : Joint.NONE;
        }
        return between == '.' && isInitial(lastStart, lastEnd) && isInitial(start, end) ? Joint.INITIALS : Joint.NONE;
    }

    /** As in {@code O'Brien} and {@code node.js}. */
    private boolean isOneName(char between, int start, int end) {
        return between == '.'
                ? end - start == 2 && text[start] == 'j' && text[start + 1] == 's'
                : Apostrophes.straighten(between) == '\''
                        && isInitial(lastStart, lastEnd)
                        && Character.isUpperCase(text[lastStart])
                        && Character.isUpperCase(text[start]);
    }

    private static Joint unspacedJoint(int first, int second) {
        if (!WordCursor.isUnspaced(first) || !WordCursor.isUnspaced(second) || isThai(first) != isThai(second)) {
            return Joint.NONE;
        }
        return isThai(first) ? Joint.THAI : Joint.PAIRED_CHARACTERS;
    }

    static boolean isThai(int letter) {
        return UnicodeScript.of(letter) == UnicodeScript.THAI;
    }

    /** As in {@code ASP.NET}. In lower case, it is the end of a host's name. */
    private boolean isDotNetInAName(int start, int end) {
        return end - start == 3
                && text[start] == 'N'
                && start == lastEnd + 1
                && text[lastEnd] == '.'
                && text[start + 1] == 'E'
                && text[start + 2] == 'T';
    }

    private boolean isNumber(int start, int end) {
        int index = start;
        while (index < end && text[index] >= '0' && text[index] <= '9') {
            index++;
        }
        return index == end;
    }

    private boolean isInitial(int start, int end) {
        return end - start == 1 && Character.isLetter(text[start]);
    }

    private void join(int start, int end) {
        if (end - start <= LONGEST_JOINED) {
            listener.joined(String.join("", WordCursor.wordsOf(new String(text, start, end - start))), start, end);
        }
    }

    private void segment(Analyzer segmenter) {
        try (TokenStream tokens = segmenter.tokenStream("", new String(text, runStart, lastEnd - runStart))) {
            CharTermAttribute word = tokens.getAttribute(CharTermAttribute.class);
            OffsetAttribute offsets = tokens.getAttribute(OffsetAttribute.class);
            tokens.reset();
            while (tokens.incrementToken()) {
                listener.joined(word.toString(), runStart + offsets.startOffset(), runStart + offsets.endOffset());
            }
            tokens.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
