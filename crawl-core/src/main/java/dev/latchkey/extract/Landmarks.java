package dev.latchkey.extract;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Finds the stretches of a page's text that have a {@link Role}. It needs no tree: an element ends where as many tags of its name
 * have closed as have opened.
 */
final class Landmarks {
    /** Deeper and later elements count as plain blocks, which bounds the work for each tag and the memory. */
    private static final int MAX_DEPTH = 32;

    private static final int MAX_REGIONS = 10_000;

    /**
     * The text of one element. A header or footer that is the site's has the role of a banner or of content info.
     *
     * @param inContent whether it is inside the main element or an article
     * @param wellFormed whether its end is known: it has its own end tag, or the main element follows
     */
    record Region(Role role, int start, int end, boolean inContent, boolean wellFormed, boolean hasButton) {}

    private static final class Open {
        final Role role;
        final String name;
        final int start;
        final boolean inContent;
        int nested;
        boolean hasButton;

        Open(Role role, String name, int start, boolean inContent) {
            this.role = role;
            this.name = name;
            this.start = start;
            this.inContent = inContent;
        }
    }

    private final MarkedText text;
    private final List<Open> open = new ArrayList<>();
    private final List<Region> regions = new ArrayList<>();
    private final Map<String, Optional<Role>> rolesByClass = new HashMap<>();
    private boolean hasMain;
    private int articles;

    Landmarks(MarkedText text) {
        this.text = text;
    }

    void startTag(HtmlTag tag) {
        boolean isButton = tag.element() == Element.BUTTON
                || (tag.element() == Element.INPUT && tag.lists(Attribute.TYPE, "submit"))
                || (tag.element() == Element.A && tag.lists(Attribute.ROLE, "button"));
        for (Open outer : open) {
            outer.nested += outer.name.equals(tag.name()) ? 1 : 0;
            outer.hasButton |= isButton;
        }
        boolean holdsText = switch (tag.element()) {
            case LABEL, NOSCRIPT -> true;
            case BR, INPUT -> false;
            default -> tag.element().isBlock();
        };
        if (holdsText && open.size() < MAX_DEPTH) {
            Role.of(tag, rolesByClass).ifPresent(role -> begin(inContext(role), tag.name()));
        }
    }

    void endTag(HtmlTag tag) {
        int ended = open.size();
        for (int depth = 0; depth < open.size(); depth++) {
            Open element = open.get(depth);
            if (element.name.equals(tag.name()) && element.nested-- == 0) {
                ended = Math.min(ended, depth);
            }
        }
        while (open.size() > ended) {
            endInnermost(open.size() == ended + 1);
        }
    }

    /** Ends the elements that the page has left open. */
    void finish() {
        while (!open.isEmpty()) {
            endInnermost(false);
        }
    }

    /** In the order in which they end. */
    List<Region> regions() {
        return regions;
    }

    boolean hasMain() {
        return hasMain;
    }

    /** Whether the page lists several articles, and so is none of them. */
    boolean isListing() {
        return articles > 1;
    }

    /** Whether the scan is in something that speaks of other things than the page, such as a comment or a sidebar. */
    boolean isInDigression() {
        return isIn(role -> role == Role.COMMENTS || role == Role.SIDEBAR || role == Role.NAVIGATION);
    }

    boolean isIn(Predicate<Role> wanted) {
        for (Open element : open) {
            if (wanted.test(element.role)) {
                return true;
            }
        }
        return false;
    }

    private Role inContext(Role role) {
        return switch (role) {
            case HEADER -> isIn(outer -> outer.isSectioning() || outer == Role.SIDEBAR) ? role : Role.BANNER;
            case FOOTER -> isIn(outer -> outer.isSectioning() || outer == Role.SIDEBAR) ? role : Role.CONTENT_INFO;
            case BANNER -> isIn(Role.ARTICLE::equals) ? Role.HEADER : role;
            case CONTENT_INFO -> isIn(Role.ARTICLE::equals) ? Role.FOOTER : role;
            // The standard's way to mark up a comment.
            case ARTICLE -> isIn(Role.ARTICLE::equals) ? Role.COMMENTS : role;
            default -> role;
        };
    }

    private void begin(Role role, String name) {
        if (role == Role.MAIN) {
            hasMain = true;
            endAroundMain();
        }
        articles += role == Role.ARTICLE && !isInDigression() ? 1 : 0;
        open.add(new Open(role, name, text.length(), isIn(outer -> outer == Role.MAIN || outer == Role.ARTICLE)));
    }

    /** A header or a menu that was left open ends where the main element starts. Anything else around that only wraps the page. */
    private void endAroundMain() {
        while (!open.isEmpty()) {
            Role outer = open.get(open.size() - 1).role;
            endInnermost(outer == Role.BANNER || outer == Role.NAVIGATION);
        }
    }

    private void endInnermost(boolean wellFormed) {
        Open element = open.remove(open.size() - 1);
        if (!element.role.isSectioning() && element.start < text.length() && regions.size() < MAX_REGIONS) {
            regions.add(new Region(
                    element.role, element.start, text.length(), element.inContent, wellFormed, element.hasButton));
        }
    }
}
