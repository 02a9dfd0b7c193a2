package dev.latchkey.extract;

import java.util.Locale;

/** The attributes that extraction reads. */
enum Attribute {
    HREF,
    REL,
    NAME,
    CONTENT,
    SRC,
    ALT,
    PROPERTY,
    HTTP_EQUIV,
    ITEMPROP,
    CHARSET,
    ID,
    CLASS,
    ROLE,
    ARIA_LABEL,
    STYLE,
    LANG,
    XML_LANG("xml:lang"),
    HREFLANG,
    DATA,
    TYPE,
    DATETIME,
    PUBDATE;

    private final String written;

    Attribute() {
        this.written = name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Attribute(String written) {
        this.written = written;
    }

    /** Its index in {@link #values()}. */
    @SuppressWarnings("EnumOrdinal") // It is never stored.
    int slot() {
        return ordinal();
    }

    String written() {
        return written;
    }
}
