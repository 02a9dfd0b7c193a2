package dev.latchkey.diagnostics;

import dev.latchkey.state.CrawlRecords;
import dev.latchkey.state.CrawlRecords.Grouping;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * Reads crawl state as of its last commit. Totals hold the hundred keys with the most URLs, those first. The start of a URL
 * may leave out the scheme, as in {@code example.com/docs/}. Thread-safe.
 */
public final class Diagnostics {
    /** The most totals or URLs that one call returns. */
    public static final int MOST_ROWS = 100;

    private interface Read<T> {
        T run() throws IOException;
    }

    private final CrawlRecords records;
    private final InstantSource clock;

    /** Diagnostics of records, which stay the caller's to close. */
    public Diagnostics(CrawlRecords records, InstantSource clock) {
        this.records = records;
        this.clock = clock;
    }

    /** What is known of a URL; empty if the crawler has never come across it. */
    public Optional<UrlStatus> status(String url) {
        return read(() -> records.find(Url.of(url))).map(Diagnostics::status);
    }

    /** The totals of each host. */
    public List<Total> byHost() {
        return totals(Grouping.HOST, "");
    }

    /** The totals of each folder, without its subfolders, among the URLs that start with a text. */
    public List<Total> byFolder(String urlStart) {
        return totals(Grouping.FOLDER, urlStart);
    }

    /** The totals of each cause, among the URLs that start with a text. */
    public List<Total> byCause(String urlStart) {
        return totals(Grouping.CAUSE, urlStart).stream()
                .filter(total -> !total.key().isEmpty())
                .toList();
    }

    /** The first hundred of the URLs that start with a text, in alphabetical order. */
    public List<UrlStatus> urls(String urlStart) {
        return urls(urlStart, Optional.empty(), "");
    }

    /**
     * A hundred of the URLs that start with a text, in alphabetical order.
     *
     * @param cause a key of {@link #byCause}; empty for any
     * @param after the last URL of the hundred before; an empty text for the first
     */
    public List<UrlStatus> urls(String urlStart, Optional<String> cause, String after) {
        return read(() -> records.list(urlStart, cause, after, MOST_ROWS)).stream()
                .map(Diagnostics::status)
                .toList();
    }

    /** How many URLs had their last visit in each of the latest steps of time, the present one last. */
    public List<Long> recentVisits(Duration step, int steps) {
        if (step.toMillis() < 1 || steps < 1) {
            throw new IllegalArgumentException("There must be at least one step, of at least a millisecond");
        }
        long present = clock.millis() / step.toMillis();
        Instant from = Instant.ofEpochMilli((present - steps + 1) * step.toMillis());
        Map<Long, Long> counts = read(() -> records.countBySteps(from, step));
        return LongStream.range(0, steps)
                .mapToObj(number -> counts.getOrDefault(number, 0L))
                .toList();
    }

    /**
     * How stale the permissions in the index may be. For each host, it is the time since the least recently checked of its documents
     * was last checked. The host of local files is the empty text.
     */
    public Map<String, Duration> permissionAges() {
        Instant now = clock.instant();
        Map<String, Duration> ages = new TreeMap<>();
        read(records::oldestConfirmations).forEach((site, time) -> ages.put(site, Duration.between(time, now)));
        return Collections.unmodifiableMap(ages);
    }

    /** The depth of the queue, and the rates. */
    public CrawlMetrics metrics() {
        Instant now = clock.instant();
        return read(() -> new CrawlMetrics(
                records.countKnown(),
                records.countDue(now),
                records.countVisited(now.minus(Duration.ofMinutes(1))),
                records.countVisited(now.minus(Duration.ofHours(1)))));
    }

    private List<Total> totals(Grouping grouping, String urlStart) {
        Map<String, Map<UrlState, Long>> byKey = new LinkedHashMap<>();
        for (CrawlRecords.Count count : read(() -> records.count(grouping, urlStart, MOST_ROWS))) {
            byKey.computeIfAbsent(count.key(), key -> new EnumMap<>(UrlState.class))
                    .put(count.outcome().map(UrlState::valueOf).orElse(UrlState.WAITING), count.pages());
        }
        return byKey.entrySet().stream()
                .map(total -> new Total(total.getKey(), total.getValue()))
                .toList();
    }

    private static UrlStatus status(KnownUrl known) {
        return new UrlStatus(
                known.link().url().toString(),
                known.link().referrer().map(Url::toString),
                known.link().depth(),
                known.visits().stream()
                        .map(visit ->
                                new UrlStatus.Visit(visit.time(), UrlState.valueOf(visit.outcome()), visit.cause()))
                        .toList(),
                known.due());
    }

    private static <T> T read(Read<T> read) {
        try {
            return read.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }
}
