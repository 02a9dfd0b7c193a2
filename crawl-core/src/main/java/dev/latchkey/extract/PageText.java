package dev.latchkey.extract;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a page, sorted by the {@code googleoff} and {@code googleon} comments in it. */
final class PageText {
    private static final Pattern SWITCH =
            Pattern.compile("\\s*+google(on|off)\\s*+:\\s*+(index|snippet|all)\\b", Pattern.CASE_INSENSITIVE);

    private final int most;
    private final TextBuffer quoted = new TextBuffer();
    private final TextBuffer unquoted = new TextBuffer();
    private boolean indexing = true;
    private boolean quoting = true;

    /** Keeps at most this many characters of both kinds together. */
    PageText(int most) {
        this.most = most;
    }

    void append(char[] words, int from, int to) {
        if (indexing && quoting) {
            quoted.append(words, from, to, most - unquoted.length());
        } else if (indexing) {
            unquoted.append(words, from, to, most - quoted.length());
        }
    }

    void endBlock() {
        quoted.endBlock();
        unquoted.endBlock();
    }

    void obey(String comment) {
        Matcher matcher = SWITCH.matcher(comment);
        if (!matcher.lookingAt()) {
            return;
        }
        boolean on = matcher.group(1).equalsIgnoreCase("on");
        String what = matcher.group(2).toLowerCase(Locale.ROOT);
        if (!what.equals("snippet")) {
            indexing = on;
        }
        if (!what.equals("index")) {
            quoting = on;
        }
        quoted.endWord();
        unquoted.endWord();
    }

    boolean isTruncated() {
        return quoted.isTruncated() || unquoted.isTruncated();
    }

    String quoted() {
        return quoted.toString();
    }

    String unquoted() {
        return unquoted.toString();
    }
}
