package dev.latchkey.extract;

import dev.latchkey.extract.MarkedText.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Finds the text of a page's links, and leaves out that of skip links and of the marks that link to their own heading. */
final class PageAnchors {
    private static final int MAX_ANCHORS = 50_000;
    private static final int LONGEST_SKIP_LINK = 60;

    private static final Pattern SKIP_WORDS = Pattern.compile(
            "\\s*+(?:(?:skip|jump)(?: directly)? to (?:the )?(?:main|content|nav|search|footer|menu|primary|page)"
                    + "|skip (?:nav|main|menu|links))",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern SKIP_CLASS = Pattern.compile("skip|sr-only|screen-reader|visually-?hidden");
    private static final Pattern MAIN_FRAGMENT =
            Pattern.compile("#(?:main|content|main[-_]?content|inhalt|contenu)", Pattern.CASE_INSENSITIVE);

    private record Anchor(String href, int start, int end) {}

    private final MarkedText text;
    private final List<Anchor> anchors = new ArrayList<>();
    private boolean open;
    private int start;
    private String href = "";
    private boolean followed;
    private boolean namedSkip;
    private boolean inHeading;

    PageAnchors(MarkedText text) {
        this.text = text;
    }

    /** Starts a link. One that was left open before it keeps only its first line. */
    void start(HtmlTag link, boolean inHeading) {
        if (open) {
            endAt(text.endOfLine(Math.min(start + 1, text.length()), text.length()));
        }
        this.open = link.has(Attribute.HREF);
        this.start = text.length();
        this.href = link.value(Attribute.HREF);
        this.followed = PageLinks.isFollowed(link);
        this.inHeading = inHeading;
        this.namedSkip = href.startsWith("#")
                && (SKIP_CLASS.matcher(link.value(Attribute.CLASS)).find()
                        || (start == 0 && MAIN_FRAGMENT.matcher(href).matches()));
    }

    void end() {
        if (open) {
            endAt(text.length());
        }
    }

    /** Gives each link, as it is written, with those of its words that are main text and may be credited. */
    void forEach(BiConsumer<String, String> action) {
        for (Anchor anchor : anchors) {
            StringBuilder words = new StringBuilder();
            for (int offset = anchor.start();
                    offset < anchor.end() && words.length() <= LinkSet.LONGEST_TEXT;
                    offset++) {
                if (!text.is(Mark.OMITTED, offset) && !text.is(Mark.UNCREDITED, offset)) {
                    words.append(text.is(Mark.WORD_START, offset) ? " " : "").append(text.charAt(offset));
                }
            }
            if (!words.isEmpty()) {
                action.accept(anchor.href(), words.toString());
            }
        }
    }

    private void endAt(int end) {
        open = false;
        text.mark(Mark.LINK, start, end);
        if (href.startsWith("#")) {
            omitIfControl(end);
        } else if (followed && end > start && anchors.size() < MAX_ANCHORS) {
            anchors.add(new Anchor(href, start, end));
        }
    }

    private void omitIfControl(int end) {
        if (end - start > LONGEST_SKIP_LINK) {
            return;
        }
        boolean isPermalink = inHeading && text.countLetters(start, end) == 0;
        boolean isSkipLink = !inHeading
                && (namedSkip || SKIP_WORDS.matcher(text.substring(start, end)).lookingAt());
        if (isPermalink || isSkipLink) {
            text.mark(Mark.OMITTED, start, end);
        }
    }
}
