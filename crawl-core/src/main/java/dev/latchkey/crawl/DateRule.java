package dev.latchkey.crawl;

import dev.latchkey.document.WrittenDate;
import dev.latchkey.extract.Extraction;
import dev.latchkey.fetch.Content;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.url.Url;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Says where the documents that match a GSA pattern have their date. The first rule that yields a valid one counts: one
 * from 1970 to two days from now. Without any, it is the date that the document states, or else its source's.
 */
public final class DateRule {
    private static final Duration LEEWAY = Duration.ofDays(2);

    private enum Place {
        URL,
        TITLE,
        TEXT,
        METADATA,
        LAST_MODIFIED
    }

    private final PatternList pattern;
    private final Place place;
    private final String name;

    private DateRule(String pattern, Place place, String name) {
        this.pattern = PatternList.of(pattern);
        this.place = place;
        this.name = name;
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

    static Optional<Instant> dateOf(Url url, Content content, Extraction page, List<DateRule> rules, Instant now) {
        Instant latest = now.plus(LEEWAY);
        for (DateRule rule : rules) {
            Optional<Instant> date = rule.pattern.surelyMatches(url.toString())
                    ? rule.datesIn(url, content, page)
                            .filter(found -> !found.isBefore(Instant.EPOCH) && !found.isAfter(latest))
                            .findFirst()
                    : Optional.empty();
            if (date.isPresent()) {
                return date;
            }
        }
        return page.date().or(content::lastModified);
    }

    @Override
    public String toString() {
        return place + " " + name + " for " + pattern;
    }

    private Stream<Instant> datesIn(Url url, Content content, Extraction page) {
        return switch (place) {
            case URL ->
                WrittenDate.findAll(
                        url.toString().substring(url.origin().length()).replace("%20", " "));
            case TITLE -> WrittenDate.findAll(page.title());
            case TEXT -> WrittenDate.findAll(page.text());
            case METADATA ->
                Stream.concat(content.metadata().all(name).stream(), page.metadata().all(name).stream())
                        .flatMap(value -> Stream.concat(WrittenDate.parse(value).stream(), WrittenDate.findAll(value)));
            case LAST_MODIFIED -> content.lastModified().stream();
        };
    }
}
