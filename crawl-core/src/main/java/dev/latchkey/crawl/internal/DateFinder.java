package dev.latchkey.crawl.internal;

import dev.latchkey.document.spi.WrittenDate;
import dev.latchkey.extract.Extraction;
import dev.latchkey.fetch.Content;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.net.URL;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The values of a {@code DateRule}, and how they find a document's date.
 *
 * @param name the name of the metadata, if that is the place
 */
public record DateFinder(PatternList pattern, Place place, String name) {
    private static final Duration LEEWAY = Duration.ofDays(2);

    /** Where a date is looked for. */
    public enum Place {
        URL,
        TITLE,
        TEXT,
        METADATA,
        LAST_MODIFIED
    }

    /** The first valid date that a rule finds, or else the one that the document or its source states. */
    public static Optional<Instant> dateOf(
            Url url, Content content, Extraction page, List<DateFinder> rules, Instant now) {
        return rules.stream()
                .filter(rule -> rule.pattern.surelyMatches(url.toString()))
                .flatMap(rule -> rule.datesIn(url, content, page))
                .filter(found -> isPlausible(found, now))
                .findFirst()
                .or(page::date)
                .or(content::lastModified);
    }

    /** Whether a date lies between 1970 and two days from now. */
    public static boolean isPlausible(Instant date, Instant now) {
        return !date.isBefore(Instant.EPOCH) && !date.isAfter(now.plus(LEEWAY));
    }

    /** The date that a page's source gives. A sitemap's outranks the server's, which is often just the time of the request. */
    public static Optional<Instant> ofSource(Link link, Content content, List<DateFinder> rules) {
        boolean ruleWantsServers = content.lastModified().isPresent()
                && rules.stream()
                        .anyMatch(rule -> rule.place == Place.LAST_MODIFIED
                                && rule.pattern.surelyMatches(link.url().toString()));
        return ruleWantsServers ? content.lastModified() : link.lastModified().or(content::lastModified);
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
