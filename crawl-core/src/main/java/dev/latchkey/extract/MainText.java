package dev.latchkey.extract;

import dev.latchkey.extract.Landmarks.Region;
import dev.latchkey.extract.MarkedText.Mark;
import dev.latchkey.extract.PageHeadings.Heading;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Tells a page's own text from the site's by its landmarks. A landmark is believed only as far as its text looks the part, since a
 * menu that stays costs less than a paragraph that goes. All sizes are in letters and digits.
 */
final class MainText {
    private static final int MAX_PROSE_IN_NAVIGATION = 300;
    private static final int MAX_PROSE_IN_BANNER = 600;
    private static final int MAX_PROSE_IN_FOOTER = 2_000;
    private static final int MAX_PROSE_IN_NOTICE = 2_000;
    private static final int MAX_PROSE_IN_BREADCRUMBS = 200;
    private static final int MAX_PROSE_IN_PLEA = 200;

    /** The share of its letters that are in links, from which a stretch is a menu. */
    private static final double MENU_LINK_DENSITY = 0.7;

    private final MarkedText text;
    private final Landmarks landmarks;
    private final List<Heading> headings;
    private final String title;
    private final BitSet omitted = new BitSet();

    MainText(MarkedText text, Landmarks landmarks, List<Heading> headings, String title) {
        this.text = text;
        this.landmarks = landmarks;
        this.headings = headings;
        this.title = title;
    }

    /** Marks what is not the page's own, unless that would leave it nothing. */
    void omitBoilerplate() {
        omitAllBut(region -> false);
        if (!hasOwn(offset -> !text.is(Mark.HEADING, offset))) {
            // A table of contents is navigation, and is all that its page has to say.
            int firstOwn = firstOwn(offset -> true);
            omitAllBut(region ->
                    isMenu(region) && (region.inContent() || (!landmarks.hasMain() && region.start() > firstOwn)));
        }
        if (!hasOwn(offset -> true)) {
            omitAllBut(MainText::isMenu);
        }
        if (hasOwn(offset -> true)) {
            omitted.stream().forEach(offset -> text.mark(Mark.OMITTED, offset, offset + 1));
        }
    }

    private static boolean isMenu(Region region) {
        return region.role() == Role.NAVIGATION || region.role() == Role.SIDEBAR;
    }

    private void omitAllBut(Predicate<Region> spared) {
        omitted.clear();
        for (Region region : landmarks.regions()) {
            if (!spared.test(region)) {
                omitted.set(region.start(), endOfBoilerplate(region));
            }
        }
        // Cards and posts have headers and footers too. The site's are the outermost, and those with no own text beyond
        // them.
        List<Region> footers = withRole(Role.CONTENT_INFO);
        for (int index = footers.size() - 1; index >= 0; index--) {
            Region footer = footers.get(index);
            if (index < footers.size() - 1
                    && hasOwnIn(footer.end(), footers.get(index + 1).start())) {
                break;
            }
            omitted.set(footer.start(), endOfFooter(footer));
        }
        int previousEnd = 0;
        for (Region banner : withRole(Role.BANNER)) {
            if (previousEnd > 0 ? hasOwnIn(previousEnd, banner.start()) : followsOwnTitle(banner)) {
                break;
            }
            if (!omitBanner(banner)) {
                break;
            }
            previousEnd = banner.end();
        }
    }

    /** Where the part of a region ends that is left out: at its start, if none is. */
    private int endOfBoilerplate(Region region) {
        boolean isBoilerplate = switch (region.role()) {
            case NAVIGATION ->
                region.wellFormed()
                        && !hasSwallowedTitle(region)
                        && (proseIn(region) <= MAX_PROSE_IN_NAVIGATION || isMostlyLinks(region));
            case SIDEBAR -> region.wellFormed() && !region.inContent() && isMostlyLinks(region);
            case BREADCRUMBS ->
                region.wellFormed()
                        && lettersIn(Mark.HEADING, region) == 0
                        && lettersIn(Mark.LINK, region) > 0
                        && proseIn(region) <= MAX_PROSE_IN_BREADCRUMBS;
            case COOKIE_NOTICE -> (region.hasButton() || lettersIn(Mark.HEADING, region) == 0) && isOfCookies(region);
            case DIALOG -> region.hasButton() && !region.inContent() && isOfCookies(region);
            case NO_SCRIPT ->
                region.wellFormed() && proseIn(region) <= MAX_PROSE_IN_PLEA && mentions("javascript", region);
            default -> false;
        };
        if (isBoilerplate) {
            return region.end();
        }
        return region.role() == Role.NAVIGATION ? endOfLeadingLinks(region) : region.start();
    }

    /** A {@code div} that is left open takes its parent's end tag, and so seems well formed. */
    private boolean hasSwallowedTitle(Region menu) {
        return firstTitleIn(menu)
                .filter(heading -> !isMostlyLinks(heading.end(), menu.end()))
                .isPresent();
    }

    private boolean isOfCookies(Region region) {
        return region.wellFormed()
                && proseIn(region) <= MAX_PROSE_IN_NOTICE
                && firstTitleIn(region).isEmpty()
                && mentions("cookie", region);
    }

    private boolean mentions(String word, Region region) {
        return text.substring(region.start(), region.end())
                .toLowerCase(Locale.ROOT)
                .contains(word);
    }

    /** One that is left open at the end of a page is still its footer, unless more seems to follow under a heading. */
    private int endOfFooter(Region footer) {
        boolean isWhole = footer.wellFormed()
                || (lettersIn(Mark.HEADING, footer) == 0 && proseIn(footer) <= MAX_PROSE_IN_NAVIGATION);
        return isWhole && proseIn(footer) <= MAX_PROSE_IN_FOOTER ? footer.end() : endOfLeadingLinks(footer);
    }

    /** Returns whether all of it is left out. */
    private boolean omitBanner(Region banner) {
        if (!banner.wellFormed() || proseIn(banner) > MAX_PROSE_IN_BANNER) {
            omitted.set(banner.start(), endOfLeadingLinks(banner));
            return false;
        }
        Optional<Heading> own = headingsIn(banner).stream()
                .filter(heading -> !omitted.get(heading.end() - 1) && !isMostlyLinks(heading.start(), heading.end()))
                .findFirst()
                .filter(heading -> namesPage(heading, banner));
        omitted.set(banner.start(), own.map(Heading::start).orElse(banner.end()));
        own.map(Heading::end)
                .filter(end -> !hasLead(end, banner.end()))
                .ifPresent(end -> omitted.set(end, banner.end()));
        return own.isEmpty();
    }

    /** Whether what is left of a stretch is more than a menu. */
    private boolean hasLead(int from, int to) {
        int[] own = IntStream.range(from, to)
                .filter(offset -> isOwn(offset) && text.isWordCharacter(offset))
                .toArray();
        return IntStream.of(own).filter(offset -> text.is(Mark.LINK, offset)).count() < MENU_LINK_DENSITY * own.length;
    }

    /** Many pages have their own heading and lead in their first header, where others have the site's name. */
    private boolean namesPage(Heading heading, Region banner) {
        boolean hasOtherTitle = headings.stream()
                .anyMatch(other -> other.level() == 1 && other.start() >= banner.end() && isOwn(other.end() - 1));
        String words = text.substring(heading.start(), heading.end()).strip().toLowerCase(Locale.ROOT);
        return !hasOtherTitle
                && (!landmarks.hasMain()
                        || Titles.isPlaceholder(title)
                        || title.toLowerCase(Locale.ROOT).contains(words));
    }

    private boolean followsOwnTitle(Region banner) {
        return headings.stream()
                .anyMatch(
                        heading -> heading.level() == 1 && heading.end() <= banner.start() && isOwn(heading.end() - 1));
    }

    /** Of a landmark that has swallowed more than its part, only the links at its start are surely not the page's own. */
    private int endOfLeadingLinks(Region region) {
        int end = region.start();
        for (int offset = end; offset < region.end() && !text.is(Mark.HEADING, offset); offset++) {
            if (text.is(Mark.LINK, offset)) {
                end = offset + 1;
            } else if (text.isWordCharacter(offset)) {
                // Links on the line of the first other word belong to its sentence.
                return startOfLine(offset, region.start(), end);
            }
        }
        return end;
    }

    private int startOfLine(int offset, int earliest, int latest) {
        int start = offset;
        while (start > earliest && text.charAt(start) != '\n') {
            start--;
        }
        return Math.min(start, latest);
    }

    private List<Region> withRole(Role role) {
        return landmarks.regions().stream()
                .filter(region -> region.role() == role)
                .toList();
    }

    private Optional<Heading> firstTitleIn(Region region) {
        return headingsIn(region).stream()
                .filter(heading -> heading.level() == 1)
                .findFirst();
    }

    private List<Heading> headingsIn(Region region) {
        return lettersIn(Mark.HEADING, region) == 0
                ? List.of()
                : headings.stream()
                        .filter(heading -> heading.start() >= region.start() && heading.end() <= region.end())
                        .toList();
    }

    private int lettersIn(Mark mark, Region region) {
        return text.countLetters(mark, region.start(), region.end());
    }

    private int proseIn(Region region) {
        return text.countLetters(region.start(), region.end()) - lettersIn(Mark.LINK, region);
    }

    private boolean isMostlyLinks(Region region) {
        return isMostlyLinks(region.start(), region.end());
    }

    private boolean isMostlyLinks(int from, int to) {
        return text.countLetters(Mark.LINK, from, to) >= MENU_LINK_DENSITY * text.countLetters(from, to);
    }

    private boolean isOwn(int offset) {
        return !omitted.get(offset) && !text.is(Mark.OMITTED, offset);
    }

    private boolean hasOwnIn(int from, int to) {
        return IntStream.range(from, to).anyMatch(offset -> isOwn(offset) && text.isWordCharacter(offset));
    }

    private boolean hasOwn(IntPredicate wanted) {
        return firstOwn(wanted) < text.length();
    }

    /** The first letter of the page's own that passes a test, or else the end of the text. */
    private int firstOwn(IntPredicate wanted) {
        int offset = 0;
        while (offset < text.length() && !(isOwn(offset) && text.isWordCharacter(offset) && wanted.test(offset))) {
            offset++;
        }
        return offset;
    }
}
