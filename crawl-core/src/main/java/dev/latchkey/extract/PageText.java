package dev.latchkey.extract;

import dev.latchkey.extract.MarkedText.Mark;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a page's text down as the {@code googleoff} and {@code googleon} comments in it say. */
final class PageText {
    private static final Pattern SWITCH =
            Pattern.compile("\\s*+google(on|off)\\s*+:\\s*+(index|snippet|anchor|all)\\b", Pattern.CASE_INSENSITIVE);

    private final MarkedText text;
    private boolean indexing = true;
    private boolean quoting = true;
    private boolean crediting = true;

    PageText(MarkedText text) {
        this.text = text;
    }

    boolean isIndexing() {
        return indexing;
    }

    void append(char[] words, int from, int to) {
        if (!indexing) {
            return;
        }
        int start = text.length();
        text.append(words, from, to);
        if (!quoting) {
            text.mark(Mark.UNQUOTED, start, text.length());
        }
        if (!quoting || !crediting) {
            text.mark(Mark.UNCREDITED, start, text.length());
        }
    }

    void obey(String comment) {
        Matcher matcher = SWITCH.matcher(comment);
        if (!matcher.lookingAt()) {
            return;
        }
        boolean on = matcher.group(1).equalsIgnoreCase("on");
        switch (matcher.group(2).toLowerCase(Locale.ROOT)) {
            case "index" -> indexing = on;
            case "snippet" -> quoting = on;
            case "anchor" -> crediting = on;
            default -> {
                indexing = on;
                quoting = on;
                crediting = on;
            }
        }
        text.endWord();
    }
}
