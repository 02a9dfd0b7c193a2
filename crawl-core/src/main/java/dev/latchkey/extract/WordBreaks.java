package dev.latchkey.extract;

import dev.latchkey.extract.MarkedText.Mark;
import java.lang.Character.UnicodeScript;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Decides whether a tag that has no space beside it ends a word. A style sheet may set two inline elements apart, as it does with
 * a row of links, or may only colour one half of a word. The kind of the elements and the letters on both sides tell which.
 */
final class WordBreaks {
    /** A shorter piece is more likely a drop cap, a prefix or part of a formula than a word. */
    private static final int SHORTEST_WORD = 3;

    /** As in {@code <a>link</a>ing}. */
    private static final int LONGEST_SUFFIX = 3;

    private static final Set<UnicodeScript> WITHOUT_SPACES = EnumSet.of(
            UnicodeScript.HAN,
            UnicodeScript.HIRAGANA,
            UnicodeScript.KATAKANA,
            UnicodeScript.THAI,
            UnicodeScript.LAO,
            UnicodeScript.KHMER,
            UnicodeScript.MYANMAR);

    /** The classes that word processors give to runs of text, and those that name a look. */
    private static final Pattern STYLING_CLASS = Pattern.compile(
            "(?:^|[\\s_-])(?:[a-z]{1,2}\\d+|spelle|grame|textrun|normaltextrun|bold|italic|underline|(?:small|drop)?caps?"
                    + "|highlight(?:ed)?|hl|match|accent|colou?r|red|green|blue)(?:$|[\\s_-])",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern SPACING_STYLE =
            Pattern.compile("display|margin|padding|float", Pattern.CASE_INSENSITIVE);

    /** The kinds of inline element. Of several whose tags meet, the later kind counts. */
    private enum Inline {
        NONE,
        STYLING,
        SPAN,
        LABEL,
        LINK,
        SUPERSCRIPT;

        Inline or(Inline other) {
            return compareTo(other) >= 0 ? this : other;
        }

        boolean isMoreThanStyling() {
            return compareTo(STYLING) > 0;
        }
    }

    private final MarkedText text;

    /** One bit for each open span, the innermost lowest, which is set if the span only styles its text. */
    private long stylingSpans;

    private int openCode;
    private boolean inLink;

    // A seam is a place within a word at which tags stand. The last one is decided once the piece after it is complete.
    private int previousSeam;
    private int seam;
    private Inline closed = Inline.NONE;
    private Inline opened = Inline.NONE;
    private boolean opensLink;

    WordBreaks(MarkedText text) {
        this.text = text;
    }

    void startTag(HtmlTag tag) {
        switch (tag.element()) {
            case CODE, PRE -> openCode++;
            case SPAN -> stylingSpans = (stylingSpans << 1) | (openCode > 0 || onlyStyles(tag) ? 1 : 0);
            case A -> inLink = tag.has(Attribute.HREF);
            default -> {}
        }
        Inline kind = kindOf(tag.element());
        if (kind.isMoreThanStyling() && moveToSeam()) {
            opened = opened.or(kind);
            opensLink |= kind == Inline.LINK;
        }
    }

    void endTag(Element element) {
        Inline kind = kindOf(element);
        if ((kind.isMoreThanStyling() || followsColon()) && moveToSeam()) {
            closed = closed.or(kind);
        }
        switch (element) {
            case CODE, PRE -> openCode = Math.max(0, openCode - 1);
            case SPAN -> stylingSpans >>>= 1;
            case A -> inLink = false;
            default -> {}
        }
    }

    /** Decides the last seam. */
    void finish() {
        if (seam > 0 && seam < text.length() && text.isWordCharacter(seam) && endsWord()) {
            text.mark(Mark.WORD_START, seam, seam + 1);
        }
    }

    private Inline kindOf(Element element) {
        return switch (element) {
            case A -> inLink ? Inline.LINK : Inline.NONE;
            case SUP -> Inline.SUPERSCRIPT;
            case LABEL, TIME, RUBY -> Inline.LABEL;
            case SPAN -> (stylingSpans & 1) == 0 ? Inline.SPAN : Inline.STYLING;
            default -> Inline.STYLING;
        };
    }

    private static boolean onlyStyles(HtmlTag span) {
        if (span.has(Attribute.STYLE)
                && SPACING_STYLE.matcher(span.value(Attribute.STYLE)).find()) {
            return false;
        }
        return span.has(Attribute.CLASS)
                ? STYLING_CLASS.matcher(span.value(Attribute.CLASS)).find()
                : span.has(Attribute.STYLE) || span.has(Attribute.LANG);
    }

    private boolean followsColon() {
        return openCode == 0 && text.isInWord() && text.charAt(text.length() - 1) == ':';
    }

    /** Returns whether the text's end is within a word. If so, that is now the last seam. */
    private boolean moveToSeam() {
        if (!text.isInWord()) {
            return false;
        }
        if (seam < text.length()) {
            finish();
            previousSeam = seam;
            seam = text.length();
            closed = Inline.NONE;
            opened = Inline.NONE;
            opensLink = false;
        }
        return true;
    }

    private boolean endsWord() {
        char last = text.charAt(seam - 1);
        if (!text.isWordCharacter(seam - 1)) {
            return endsWordAfter(last);
        }
        if (closed == Inline.LINK && opened == Inline.LINK) {
            return true;
        }
        char next = text.charAt(seam);
        if (isWrittenWithoutSpaces(last) && isWrittenWithoutSpaces(next)) {
            return closed == opened && closed == Inline.SPAN && lengthBefore() > 1 && lengthAfter() > 1;
        }
        return endsWordBetween(last, next);
    }

    /** A full stop, a comma or a colon between two letters or two digits would join them into one word. */
    private boolean endsWordAfter(char punctuation) {
        boolean isNote = opened == Inline.SUPERSCRIPT;
        boolean isRowOfLinks = closed == Inline.LINK && opened == Inline.LINK;
        return switch (punctuation) {
            case '.', ',' -> isNote || isRowOfLinks;
            case ':' -> closed != Inline.NONE && seam > 1 && Character.isLetter(text.charAt(seam - 2));
            default -> false;
        };
    }

    private boolean endsWordBetween(char last, char next) {
        boolean wordBefore = lengthBefore() >= SHORTEST_WORD;
        boolean wordAfter = lengthAfter() >= SHORTEST_WORD;
        boolean startsAnew = Character.isDigit(last) != Character.isDigit(next)
                || (Character.isLowerCase(last) && Character.isUpperCase(next));
        boolean twoElements = closed.isMoreThanStyling() && opened.isMoreThanStyling();
        return switch (closed.or(opened)) {
            case NONE, STYLING -> false;
            case SPAN ->
                twoElements
                        ? (wordBefore && wordAfter) || (startsAnew && (wordBefore || wordAfter))
                        : startsAnew
                                && (wordBefore || Character.isDigit(last))
                                && (wordAfter || Character.isDigit(next));
            case LABEL -> true;
            case LINK ->
                twoElements
                        || startsAnew
                        || (opened == Inline.LINK ? wordBefore : lengthBefore() > 1 && lengthAfter() > LONGEST_SUFFIX);
            // An ordinal such as 1st and a unit such as m2 are one word. A power of ten is not one number.
            case SUPERSCRIPT ->
                opened != Inline.SUPERSCRIPT
                        ? wordAfter || twoElements
                        : Character.isDigit(last) ? Character.isDigit(next) : wordBefore || opensLink;
        };
    }

    private int lengthBefore() {
        int start = seam;
        while (start > previousSeam && text.isWordCharacter(start - 1)) {
            start--;
        }
        return seam - start;
    }

    private int lengthAfter() {
        int end = seam;
        while (end < text.length() && text.isWordCharacter(end)) {
            end++;
        }
        return end - seam;
    }

    /** The mark that lengthens a vowel in Japanese belongs to no one script. */
    private static boolean isWrittenWithoutSpaces(char character) {
        return character == 'ー' || WITHOUT_SPACES.contains(UnicodeScript.of(character));
    }
}
