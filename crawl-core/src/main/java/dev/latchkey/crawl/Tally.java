package dev.latchkey.crawl;

import dev.latchkey.crawl.UrlOutcome.Kind;
import dev.latchkey.state.Link;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the outcomes of a pass, and tells the log and the listener. */
final class Tally {
    private static final Logger LOG = LoggerFactory.getLogger(Crawler.class);
    private static final int FAILURES_KEPT = 100;

    private final Settings settings;
    private final Frontier frontier;
    private final Instant start;
    private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    private List<UrlOutcome> failures = List.of();
    private long settled;

    Tally(Settings settings, Frontier frontier) {
        this.settings = settings;
        this.frontier = frontier;
        this.start = settings.clock().instant();
    }

    void add(Visit.Done done) {
        Link link = done.job().link();
        UrlOutcome outcome = new UrlOutcome(
                link.url().toString(),
                done.kind(),
                done.cause(),
                link.referrer().map(String::valueOf));
        log(link, outcome);
        if (done.job().isSitemap()) {
            return;
        }
        settled++;
        counts.merge(outcome.kind(), 1L, Long::sum);
        if (outcome.kind() == Kind.FAILED && failures.size() < FAILURES_KEPT) {
            List<UrlOutcome> more = new ArrayList<>(failures);
            more.add(outcome);
            failures = List.copyOf(more);
        }
        try {
            settings.listener().onOutcome(outcome);
            settings.listener().onProgress(report());
        } catch (RuntimeException e) {
            LOG.warn("The crawl listener failed on {}", outcome.url(), e);
        }
    }

    CrawlReport report() {
        return new CrawlReport(
                count(Kind.INDEXED),
                count(Kind.UNCHANGED),
                count(Kind.REMOVED),
                count(Kind.REDIRECTED),
                count(Kind.EXCLUDED),
                count(Kind.FAILED),
                Math.max(0, frontier.pages() - settled),
                Duration.between(start, settings.clock().instant()),
                failures);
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
