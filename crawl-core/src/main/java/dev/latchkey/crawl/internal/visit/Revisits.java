package dev.latchkey.crawl.internal.visit;

import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.schedule.Freshness;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.KnownUrl.PastVisit;
import dev.latchkey.state.Link;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Adds a visit to what is known of a URL, and sets the next one. */
public record Revisits(Freshness freshness) {
    private static final int VISITS_KEPT = 10;
    private static final Duration SITEMAP_INTERVAL = Duration.ofHours(1);

    public KnownUrl after(Visit.Done done, Instant now) {
        KnownUrl before = done.job().known();
        List<PastVisit> visits = new ArrayList<>(
                List.of(new PastVisit(now, done.state().name(), done.cause().text())));
        visits.addAll(before.visits().subList(0, Math.min(before.visits().size(), VISITS_KEPT - 1)));
        Duration usual = freshness.adapt(done.job().url(), before.interval(), done.changed());
        if (done.state() == UrlState.FAILED) {
            Instant retry = now.plus(freshness.afterFailures(failuresInARow(visits), usual));
            return new KnownUrl(
                    before.link(),
                    done.job().copy(),
                    visits,
                    done.cause().code(),
                    before.interval(),
                    Optional.of(retry),
                    before.fencingToken());
        }
        Duration interval = done.job().isSitemap() ? freshness.bound(done.job().url(), SITEMAP_INTERVAL) : usual;
        return new KnownUrl(
                done.job().copy().isPresent() && done.state() != UrlState.REDIRECTED
                        ? endingItsChain(before.link())
                        : before.link(),
                done.job().copy(),
                visits,
                done.cause().code(),
                Optional.of(interval),
                done.last() ? Optional.empty() : Optional.of(now.plus(interval)),
                before.fencingToken());
    }

    /** Whether the settings now want a URL back sooner than those under which it was last visited. */
    public boolean isSetTooLate(KnownUrl known) {
        return known.due().isPresent()
                && known.interval()
                        .filter(interval ->
                                freshness.bound(known.link().url(), interval).toMillis() < interval.toMillis())
                        .isPresent();
    }

    private static int failuresInARow(List<PastVisit> visits) {
        return (int) visits.stream()
                .takeWhile(visit -> visit.outcome().equals(UrlState.FAILED.name()))
                .count();
    }

    /** A page that has answered ended its chain of redirects. If it redirects later, even back, that is a new one. */
    private static Link endingItsChain(Link link) {
        return new Link(link.url(), link.kind(), link.referrer(), List.of(), link.depth());
    }
}
