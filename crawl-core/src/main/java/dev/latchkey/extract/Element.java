package dev.latchkey.extract;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The HTML elements that extraction tells apart. */
enum Element {
    A,
    AREA,
    ARTICLE,
    ASIDE,
    BASE,
    BODY,
    BR,
    BUTTON,
    DIALOG,
    EMBED,
    FOOTER,
    FRAME,
    HEADER,
    HTML,
    IFRAME,
    IMG,
    INPUT,
    LINK,
    MAIN,
    MATH,
    META,
    NAV,
    NOEMBED,
    NOFRAMES,
    NOSCRIPT,
    OBJECT,
    PLAINTEXT,
    PRE,
    RB,
    RP,
    RT,
    RUBY,
    SCRIPT,
    SEARCH,
    SPAN,
    STYLE,
    SUP,
    SVG,
    TEMPLATE,
    TEXTAREA,
    TIME,
    TITLE,
    XMP,
    HEADING("h1 h2 h3 h4 h5 h6"),
    /** A block whose header and footer are its own, and not the page's. */
    SECTION("section blockquote details fieldset figure"),
    /** A block that means nothing by itself, so that authors say by its class or id what it is for. */
    CONTAINER("center div dl form menu ol p table td ul"),
    OTHER_BLOCK("address caption dd dir dt figcaption hgroup hr legend li listing marquee optgroup option select"
            + " summary text th tr"),
    CODE("code kbd samp tt var"),
    /** An inline element that holds a thing of its own, as every custom element does too. */
    LABEL("label data meter output progress"),
    OTHER("");

    private static final Map<String, Element> BY_NAME = byName();

    private final String written;

    Element() {
        this.written = name().toLowerCase(Locale.ROOT);
    }

    Element(String names) {
        this.written = names;
    }

    /** The element with a name in lower case. */
    static Element named(String name) {
        return BY_NAME.getOrDefault(name, name.indexOf('-') > 0 ? LABEL : OTHER);
    }

    /** Its name, or the names of all that it stands for. */
    String written() {
        return written;
    }

    /** Whether a browser sets it apart from the text around it. */
    boolean isBlock() {
        return switch (this) {
            case ARTICLE, ASIDE, DIALOG, FOOTER, HEADER, MAIN, NAV, SEARCH, SECTION -> true;
            case BR, BUTTON, CONTAINER, HEADING, INPUT, OTHER_BLOCK, PRE -> true;
            case IFRAME, PLAINTEXT, SVG, TEXTAREA, XMP -> true;
            default -> false;
        };
    }

    boolean isDrawing() {
        return this == SVG || this == MATH;
    }

    private static Map<String, Element> byName() {
        Map<String, Element> elements = new HashMap<>();
        for (Element element : values()) {
            for (String name : element.written.split(" ", -1)) {
                elements.put(name, element);
            }
        }
        return elements;
    }
}
