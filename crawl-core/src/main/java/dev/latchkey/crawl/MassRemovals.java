package dev.latchkey.crawl;

import dev.latchkey.crawl.internal.MassRemoval;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.visit.Cause;
import dev.latchkey.crawl.internal.visit.Revisits;
import dev.latchkey.crawl.internal.visit.Visit;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.state.CrawlRecords;
import dev.latchkey.url.Url;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notices when a site loses many of its pages within a day, be it by its own answers or by a change of the scope. */
final class MassRemovals {
    private static final Logger LOG = LoggerFactory.getLogger(Crawler.class);
    private static final Duration WINDOW = Duration.ofDays(1);

    /** What has come of one site's pages since an instant. */
    private static final class Figures {
        private final Instant since;
        private long kept;
        private long lost;
        private OptionalLong indexedBefore = OptionalLong.empty();
        private boolean hasAnsweredSince;

        Figures(Instant since) {
            this.since = since;
        }
    }

    private final Frontier frontier;
    private final Map<String, Figures> byOrigin = new HashMap<>();
    private Map<String, String> reports = Map.of();
    private Map<String, String> sitesDown = Map.of();

    MassRemovals(Frontier frontier) {
        this.frontier = frontier;
    }

    /** Each site that has lost many, with how many and why. */
    Map<String, String> reports() {
        return reports;
    }

    /** Those web sites among them that have not answered with a page since. */
    Map<String, String> sitesDown() {
        return sitesDown;
    }

    void add(Visit.Done done, Instant now) {
        boolean found = Revisits.foundPage(done.state());
        if (!found && !done.hasLostPage()) {
            return;
        }
        Url url = done.job().url();
        Figures figures = figuresOf(url.origin(), now);
        if (found) {
            figures.kept += done.job().known().copy().isPresent() ? 1 : 0;
            figures.hasAnsweredSince = figures.lost > 0;
            sitesDown = Tally.with(sitesDown, url.authority(), Optional.empty());
        } else if (MassRemoval.of(++figures.lost, figures.lost + figures.kept).isPresent()) {
            report(url, figures, done.cause());
        }
    }

    private Figures figuresOf(String origin, Instant now) {
        Figures figures = byOrigin.get(origin);
        if (figures == null || !now.isBefore(figures.since.plus(WINDOW))) {
            figures = new Figures(now);
            byOrigin.put(origin, figures);
            reports = Tally.with(reports, origin, Optional.empty());
        }
        return figures;
    }

    /** The state is asked for the site's size only now, since that reads all links. */
    private void report(Url url, Figures figures, Cause cause) {
        if (figures.indexedBefore.isEmpty()) {
            figures.indexedBefore = OptionalLong.of(countIndexed(url.origin()));
        }
        long before = Math.max(figures.indexedBefore.getAsLong(), figures.lost + figures.kept);
        Optional<MassRemoval> removal = MassRemoval.of(figures.lost, before);
        if (removal.isEmpty()) {
            return;
        }
        String text = removal.get() + ", the last because " + cause.text();
        if (!reports.containsKey(url.origin()) && reports.size() < Tally.EXAMPLES_KEPT) {
            LOG.warn("{} is losing its pages: {}", url.origin(), text);
        }
        reports = Tally.with(reports, url.origin(), Optional.of(text));
        if (url.isWeb() && cause.code().isNotFound() && !figures.hasAnsweredSince && 2 * figures.lost > before) {
            sitesDown = Tally.with(sitesDown, url.authority(), Optional.of(text));
        }
    }

    private long countIndexed(String origin) {
        return frontier.use(state -> state.count(CrawlRecords.Grouping.HOST, origin + '/', 1)).stream()
                .filter(count -> count.outcome()
                        .map(UrlState::valueOf)
                        .filter(state -> state == UrlState.INDEXED || state == UrlState.UNCHANGED)
                        .isPresent())
                .mapToLong(CrawlRecords.Count::pages)
                .sum();
    }
}
