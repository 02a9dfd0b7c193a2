package dev.latchkey.crawl;

import dev.latchkey.crawl.internal.DateFinder;
import dev.latchkey.crawl.internal.DateFinder.Place;
import dev.latchkey.pattern.PatternList;

/**
 * Says where the documents that match a GSA pattern have their date. The first rule that yields a valid one counts: one
 * from 1970 to two days from now. Without any, it is the date that the document states, or else its source's.
 */
public final class DateRule {
    private final DateFinder finder;

    private DateRule(String pattern, Place place, String name) {
        this.finder = new DateFinder(PatternList.of(pattern), place, name);
    }

    /** The first date in the URL, such as {@code /2026/03/05/}. */
    public static DateRule inUrl(String pattern) {
        return new DateRule(pattern, Place.URL, "");
    }

    /** The first date in the title. */
    public static DateRule inTitle(String pattern) {
        return new DateRule(pattern, Place.TITLE, "");
    }

    /** The first date in the text. */
    public static DateRule inText(String pattern) {
        return new DateRule(pattern, Place.TEXT, "");
    }

    /** The date in a meta tag or other metadata. */
    public static DateRule inMetadata(String pattern, String name) {
        return new DateRule(pattern, Place.METADATA, name);
    }

    /** The date that the source gives, as in {@code Last-Modified}. */
    public static DateRule lastModified(String pattern) {
        return new DateRule(pattern, Place.LAST_MODIFIED, "");
    }

    DateFinder finder() {
        return finder;
    }

    @Override
    public String toString() {
        return finder.toString();
    }
}
