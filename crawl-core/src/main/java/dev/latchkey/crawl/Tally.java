package dev.latchkey.crawl;

import dev.latchkey.crawl.UrlOutcome.Kind;
import dev.latchkey.state.Link;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the outcomes of a crawl, and tells the log and the listener. */
final class Tally {
    private static final Logger LOG = LoggerFactory.getLogger(Crawler.class);
    static final int EXAMPLES_KEPT = 100;

    private final Settings settings;
    private final Frontier frontier;
    private final Instant start;
    private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    private List<UrlOutcome> failures = List.of();
    private List<UrlOutcome> infiniteSpaces = List.of();
    private Map<String, String> sitesDown = Map.of();
    private long expected;
    private long settled;

    Tally(Settings settings, Frontier frontier) {
        this.settings = settings;
        this.frontier = frontier;
        this.start = settings.clock().instant();
    }

    /** Notes how many known pages were due at the start. */
    void expect(long pages) {
        expected = pages;
    }

    /** Notes why a site is down, or that it is not. */
    void setOutage(String site, Optional<String> cause) {
        if (cause.isPresent() ? sitesDown.size() < EXAMPLES_KEPT : sitesDown.containsKey(site)) {
            Map<String, String> down = new HashMap<>(sitesDown);
            down.compute(site, (name, earlier) -> cause.map(UrlOutcome::oneLine).orElse(null));
            sitesDown = Map.copyOf(down);
        }
    }

    UrlOutcome add(Visit.Done done) {
        Link link = done.job().link();
        UrlOutcome outcome = new UrlOutcome(
                link.url().toString(),
                done.kind(),
                done.cause(),
                link.referrer().map(String::valueOf));
        log(link, outcome);
        if (done.job().isSitemap()) {
            return outcome;
        }
        settled++;
        if (done.isStillGone()) {
            return outcome;
        }
        counts.merge(outcome.kind(), 1L, Long::sum);
        if (outcome.kind() == Kind.FAILED) {
            failures = withExample(failures, outcome);
        }
        if (outcome.cause().contains(InfiniteSpaces.CAUSE)) {
            infiniteSpaces = withExample(infiniteSpaces, outcome);
        }
        try {
            settings.listener().onOutcome(outcome);
            settings.listener().onProgress(report());
        } catch (RuntimeException e) {
            LOG.warn("The crawl listener failed on {}", outcome.url(), e);
        }
        return outcome;
    }

    CrawlReport report() {
        return new CrawlReport(
                count(Kind.INDEXED),
                count(Kind.UNCHANGED),
                count(Kind.LISTED),
                count(Kind.REMOVED),
                count(Kind.REDIRECTED),
                count(Kind.EXCLUDED),
                count(Kind.FAILED),
                Math.max(0, expected + frontier.pagesAdded() - settled),
                Duration.between(start, settings.clock().instant()),
                failures,
                infiniteSpaces,
                sitesDown);
    }

    private static List<UrlOutcome> withExample(List<UrlOutcome> examples, UrlOutcome outcome) {
        return examples.size() == EXAMPLES_KEPT
                ? examples
                : List.copyOf(
                        Stream.concat(examples.stream(), Stream.of(outcome)).toList());
    }

    private long count(Kind kind) {
        return counts.getOrDefault(kind, 0L);
    }

    private static void log(Link link, UrlOutcome outcome) {
        if (outcome.kind() == Kind.FAILED) {
            LOG.warn("Cannot read {}: {}", outcome.url(), outcome.cause());
        } else if (outcome.kind() == Kind.EXCLUDED && link.referrer().isEmpty()) {
            LOG.warn("{} is where a start URL leads, but is not indexed: {}", outcome.url(), outcome.cause());
        } else if (link.kind() == Link.Kind.PAGE) {
            LOG.debug("{}", outcome);
        }
    }
}
