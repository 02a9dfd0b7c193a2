package dev.latchkey.extract;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What an element is for, as its ARIA role, its kind, or the usual words in its class, id or label say. */
enum Role {
    MAIN,
    ARTICLE,
    SECTION,
    /** The site's header, by its role. */
    BANNER,
    /** The site's footer, by its role. */
    CONTENT_INFO,
    /** The header of whatever section it is in, or else the site's. */
    HEADER,
    /** The footer of whatever section it is in, or else the site's. */
    FOOTER,
    NAVIGATION,
    BREADCRUMBS,
    /** Something beside the main text, which may be navigation. */
    SIDEBAR,
    COMMENTS,
    COOKIE_NOTICE,
    /** Something that may be a cookie notice. */
    DIALOG,
    /** What is shown where scripts do not run, which may be only a plea to turn them on. */
    NO_SCRIPT;

    private static final int CLASSES_REMEMBERED = 1_000;

    private static final Pattern NOTICE = Pattern.compile(
            "cookie\\S{0,12}(?:banner|bar|consent|notice|notif|popup|law|message|dialog|modal|warning|alert|hinweis)"
                    + "|consent\\S?(?:banner|bar|manager|popup|dialog|modal)|onetrust|cc-(?:window|banner)");

    /**
     * The role of an element.
     *
     * @param byClass remembers what the classes of one page mean, since they repeat
     */
    static Optional<Role> of(HtmlTag tag, Map<String, Optional<Role>> byClass) {
        Optional<Role> stated = tag.has(Attribute.ROLE) ? ofAriaRole(tag.value(Attribute.ROLE)) : Optional.empty();
        Optional<Role> role = stated.isPresent() ? stated : ofElement(tag.element());
        boolean mayBeNamed = role.isPresent()
                ? role.get() != MAIN
                : tag.element() == Element.CONTAINER || tag.element() == Element.LABEL;
        if (!mayBeNamed) {
            return role;
        }
        // A name says more than a landmark only where it is the more exact of the two.
        Optional<Role> named = ofNames(tag, byClass);
        return named.isPresent() && (role.isEmpty() || named.get().refines(role.get())) ? named : role;
    }

    /** Whether a header or a footer within it is its own. */
    boolean isSectioning() {
        return switch (this) {
            case MAIN, ARTICLE, SECTION, COMMENTS -> true;
            default -> false;
        };
    }

    private boolean refines(Role landmark) {
        return switch (this) {
            case BREADCRUMBS, COOKIE_NOTICE -> landmark == SECTION || landmark == SIDEBAR || landmark == DIALOG;
            case COMMENTS -> landmark == SECTION || landmark == ARTICLE;
            default -> false;
        };
    }

    private static Optional<Role> ofAriaRole(String roles) {
        return Optional.ofNullable(
                switch (roles.strip().toLowerCase(Locale.ROOT).split(" ", 2)[0]) {
                    case "main" -> MAIN;
                    case "article" -> ARTICLE;
                    case "region" -> SECTION;
                    case "banner" -> BANNER;
                    case "contentinfo" -> CONTENT_INFO;
                    case "navigation", "search", "menu", "menubar" -> NAVIGATION;
                    case "complementary" -> SIDEBAR;
                    case "comment" -> COMMENTS;
                    case "dialog", "alertdialog" -> DIALOG;
                    default -> null;
                });
    }

    private static Optional<Role> ofElement(Element element) {
        return Optional.ofNullable(
                switch (element) {
                    case MAIN -> MAIN;
                    case ARTICLE -> ARTICLE;
                    case SECTION -> SECTION;
                    case HEADER -> HEADER;
                    case FOOTER -> FOOTER;
                    case NAV, SEARCH -> NAVIGATION;
                    case ASIDE -> SIDEBAR;
                    case DIALOG -> DIALOG;
                    case NOSCRIPT -> NO_SCRIPT;
                    default -> null;
                });
    }

    private static Optional<Role> ofNames(HtmlTag tag, Map<String, Optional<Role>> byClass) {
        String classes = tag.value(Attribute.CLASS);
        if (tag.has(Attribute.ID) || tag.has(Attribute.ARIA_LABEL) || byClass.size() >= CLASSES_REMEMBERED) {
            return ofNames(classes + ' ' + tag.value(Attribute.ID) + ' ' + tag.value(Attribute.ARIA_LABEL));
        }
        return byClass.computeIfAbsent(classes, Role::ofNames);
    }

    private static Optional<Role> ofNames(String written) {
        String names = written.toLowerCase(Locale.ROOT);
        if (names.contains("breadcrumb")) {
            return Optional.of(BREADCRUMBS);
        }
        boolean mayBeNotice = names.contains("cookie") || names.contains("consent") || names.contains("gdpr");
        if ((mayBeNotice || names.contains("onetrust") || names.contains("cc-"))
                && NOTICE.matcher(names).find()) {
            return Optional.of(COOKIE_NOTICE);
        }
        for (String name : names.split(" ", -1)) {
            Optional<Role> role = ofName(name);
            if (role.isPresent()) {
                return role;
            }
        }
        return mayBeNotice ? Optional.of(DIALOG) : Optional.empty();
    }

    private static Optional<Role> ofName(String name) {
        return Optional.ofNullable(
                switch (name) {
                    // DocBook's, whose links are named after the neighbouring pages and so never repeat.
                    case "navheader", "navfooter" -> NAVIGATION;
                    case "nav", "navbar", "navigation", "menu", "sidebar" -> SIDEBAR;
                    case "comment", "comments", "comment-list", "commentlist", "comments-area" -> COMMENTS;
                    default -> null;
                });
    }
}
