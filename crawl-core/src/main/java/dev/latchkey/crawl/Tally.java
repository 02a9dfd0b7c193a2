package dev.latchkey.crawl;

import dev.latchkey.crawl.UrlOutcome.Kind;
import dev.latchkey.crawl.internal.dispatch.Outcomes;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.visit.Visit;
import dev.latchkey.event.EventListener;
import dev.latchkey.event.PassEvent;
import dev.latchkey.event.VisitEvent;
import dev.latchkey.event.internal.Events;
import dev.latchkey.internal.OneLine;
import dev.latchkey.source.Source;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Link;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the outcomes of a crawl, and tells the log and the listeners. */
final class Tally implements Outcomes {
    private static final Logger LOG = LoggerFactory.getLogger(Crawler.class);
    static final int EXAMPLES_KEPT = 100;

    private final InstantSource clock;
    private final CrawlListener listener;
    private final Events events;
    private final Frontier frontier;
    private final MassRemovals removals;
    private final Instant start;
    private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    private List<UrlOutcome> failures = List.of();
    private List<UrlOutcome> infiniteSpaces = List.of();
    private Map<String, String> sitesDown = Map.of();
    private boolean isSinglePass;
    private boolean isComplete;
    private long expected;
    private long visited;
    private long truncated;

    Tally(InstantSource clock, CrawlListener listener, Events events, Frontier frontier) {
        this.events = events;
        this.clock = clock;
        this.listener = listener;
        this.frontier = frontier;
        this.removals = new MassRemovals(frontier);
        this.start = clock.instant();
    }

    @Override
    public void expect(long pages) {
        isSinglePass = true;
        expected += pages;
    }

    @Override
    public void setOutage(String site, Optional<String> cause) {
        if (cause.isPresent() && !sitesDown.containsKey(site) && sitesDown.size() < EXAMPLES_KEPT) {
            LOG.warn("{} is down: {}", site, OneLine.of(cause.get()));
        }
        sitesDown = with(sitesDown, site, cause);
    }

    /** Some examples with one set or taken out. Each report holds them, so they are copied only when they change. */
    static Map<String, String> with(Map<String, String> examples, String site, Optional<String> cause) {
        if (!examples.containsKey(site) && (cause.isEmpty() || examples.size() >= EXAMPLES_KEPT)) {
            return examples;
        }
        Map<String, String> changed = new HashMap<>(examples);
        changed.compute(site, (name, earlier) -> cause.map(OneLine::of).orElse(null));
        return Map.copyOf(changed);
    }

    @Override
    public void add(Visit.Done done) {
        if (done.job().isGuess() && done.cause().code() != CauseCode.UNREADABLE) {
            return;
        }
        Link link = done.job().link();
        UrlOutcome outcome = new UrlOutcome(
                link.url().toString(),
                Kind.valueOf(done.state().name()),
                done.cause().text(),
                link.referrer().map(String::valueOf),
                done.cause().code());
        log(link, outcome);
        // A sitemap is no document, but the pages of one that cannot be read may be missing.
        if (done.job().isSitemap()
                && (outcome.kind() != Kind.FAILED || outcome.causeCode().isNotFound())) {
            return;
        }
        forgetEarlierVisit(done.job().known());
        visited += done.job().isSitemap() ? 0 : 1;
        removals.add(done, clock.instant());
        if (done.isStillGone()) {
            return;
        }
        counts.merge(outcome.kind(), 1L, Long::sum);
        truncated += outcome.causeCode() == CauseCode.TRUNCATED ? 1 : 0;
        if (outcome.kind() == Kind.FAILED) {
            failures = withExample(failures, outcome);
        }
        if (done.cause().codes().contains(CauseCode.INFINITE_SPACE)) {
            infiniteSpaces = withExample(infiniteSpaces, outcome);
        }
        events.tell(EventListener::onVisit, new VisitEvent(link.url(), done.state(), outcome.causeCode()));
        try {
            listener.onOutcome(outcome);
            listener.onProgress(report());
        } catch (RuntimeException e) {
            LOG.warn("The crawl listener failed on {}", outcome.url(), e);
        }
    }

    @Override
    public void endPass(PassEvent.Outcome outcome) {
        isComplete = outcome == PassEvent.Outcome.COMPLETE;
        events.tell(
                EventListener::onPass,
                new PassEvent(
                        Source.CRAWL,
                        new Events.Stopwatch(clock, start).elapsed(),
                        outcome,
                        count(Kind.INDEXED),
                        count(Kind.UNCHANGED),
                        count(Kind.REMOVED),
                        count(Kind.FAILED)));
    }

    CrawlReport report() {
        Map<String, String> down = sitesDown;
        for (Map.Entry<String, String> site : removals.sitesDown().entrySet()) {
            down = with(down, site.getKey(), Optional.of(site.getValue()));
        }
        return new CrawlReport(
                count(Kind.INDEXED),
                count(Kind.UNCHANGED),
                count(Kind.LISTED),
                count(Kind.REMOVED),
                count(Kind.REDIRECTED),
                count(Kind.EXCLUDED),
                count(Kind.FAILED),
                truncated,
                waiting(),
                Duration.between(start, clock.instant()),
                failures,
                infiniteSpaces,
                down,
                removals.reports());
    }

    /** Other processes may visit what this one has expected or added, so the difference alone would not come to 0. */
    private long waiting() {
        return isComplete ? 0 : Math.max(0, expected + frontier.pagesAdded() - visited);
    }

    /** A pass returns to a page that it had read before the sitemap with its date. The page counts once. */
    private void forgetEarlierVisit(KnownUrl known) {
        if (isSinglePass && known.link().lastModified().isPresent()) {
            known.lastVisit().filter(visit -> visit.time().isAfter(start)).ifPresent(visit -> {
                counts.computeIfPresent(Kind.valueOf(visit.outcome()), (kind, count) -> Math.max(0, count - 1));
                truncated = Math.max(0, truncated - (known.causeCode() == CauseCode.TRUNCATED ? 1 : 0));
                failures = failures.stream()
                        .filter(failure ->
                                !failure.url().equals(known.link().url().toString()))
                        .toList();
                visited--;
            });
        }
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
