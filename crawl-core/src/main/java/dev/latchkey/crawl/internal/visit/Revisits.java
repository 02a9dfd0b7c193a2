package dev.latchkey.crawl.internal.visit;

import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.schedule.Freshness;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.KnownUrl.PastVisit;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Adds a visit to what is known of a URL, and sets the next one. */
public record Revisits(Freshness freshness) {
    private static final int VISITS_KEPT = 10;
    private static final Duration SITEMAP_INTERVAL = Duration.ofHours(1);
    private static final Duration MAX_OUTAGE = Duration.ofDays(7);
    private static final int PASSES_TO_BE_DEAD = 3;

    /** The answers that take a page out of the index, and that a site also gives by mistake, as after a bad deployment. */
    private static final Set<CauseCode> LOSSES = EnumSet.of(
            CauseCode.NOT_FOUND,
            CauseCode.SOFT_NOT_FOUND,
            CauseCode.REDIRECT,
            CauseCode.ACCESS_DENIED,
            CauseCode.NO_INDEX,
            CauseCode.ROBOTS_TXT);

    public KnownUrl after(Visit.Done done, Instant now) {
        Job job = done.job();
        KnownUrl before = job.known();
        List<PastVisit> visits = new ArrayList<>(
                List.of(new PastVisit(now, done.state().name(), done.cause().text())));
        visits.addAll(before.visits());
        while (visits.size() > VISITS_KEPT) {
            // The first of a long run of misses stays, since it tells how long that has lasted.
            visits.remove(missesInARow(visits) == visits.size() ? visits.size() - 2 : visits.size() - 1);
        }
        Duration usual = foundSitemap(done)
                ? freshness.bound(job.url(), SITEMAP_INTERVAL)
                : freshness.adapt(job.url(), before.interval(), done.changed());
        Duration latest = isShown(job.copy()) ? freshness.untilRecheck(job.url(), usual) : usual;
        boolean isLost = isLost(visits, done.cause().code());
        if (isLost || done.state() == UrlState.FAILED) {
            int misses = missesInARow(visits);
            // A start page tells when a site is back, so it is tried often however long that takes.
            Duration wait = job.link().depth() == 0 && !job.isSitemap()
                    ? freshness.afterFailures(Math.min(misses, 2), latest)
                    : isLost ? freshness.afterLoss(misses, latest) : freshness.afterFailures(misses, latest);
            return new KnownUrl(
                    before.link(),
                    job.copy(),
                    visits,
                    done.cause().code(),
                    before.interval(),
                    Optional.of(now.plus(wait)),
                    before.fencingToken());
        }
        return new KnownUrl(
                job.copy().isPresent() && done.state() != UrlState.REDIRECTED
                        ? endingItsChain(before.link())
                        : before.link(),
                job.copy(),
                visits,
                done.cause().code(),
                Optional.of(usual),
                done.last() ? Optional.empty() : Optional.of(now.plus(latest)),
                before.fencingToken());
    }

    /** The same URL, due by any instant. */
    public static KnownUrl dueAtOnce(KnownUrl known) {
        return new KnownUrl(
                known.link(),
                known.copy(),
                known.visits(),
                known.causeCode(),
                known.interval(),
                Optional.of(Instant.EPOCH),
                known.fencingToken());
    }

    /** Whether the settings now want a URL back sooner than those under which it was last visited. */
    public boolean isSetTooLate(KnownUrl known) {
        if (known.due().isEmpty()
                || known.interval().isEmpty()
                || known.lastVisit().isEmpty()) {
            return false;
        }
        Url url = known.link().url();
        Duration usual = freshness.bound(url, known.interval().get());
        Duration latest = isShown(known.copy()) ? freshness.untilRecheck(url, usual) : usual;
        // The state keeps milliseconds, so times that it gives back may be one apart.
        return known.due()
                .get()
                .isAfter(known.lastVisit().get().time().plus(latest).plusMillis(1));
    }

    /** Whether a page was there within the visits that are remembered, and its server has since taken it out of the index. */
    public static boolean isLost(KnownUrl known) {
        return isLost(known.visits(), known.causeCode());
    }

    /** Whether a visit has found a page that was lost, or a start page that was failing. */
    public static boolean isRecovery(Visit.Done done) {
        KnownUrl before = done.job().known();
        return foundPage(done.state())
                && !done.job().isSitemap()
                && (isLost(before) || (before.link().depth() == 0 && missesInARow(before.visits()) > 0));
    }

    /** Whether a page has been missing for so long that no outage explains it. */
    public static boolean isMissingForGood(KnownUrl known, Instant now) {
        int misses = missesInARow(known.visits());
        return misses > 0
                && !known.visits().get(misses - 1).time().plus(MAX_OUTAGE).isAfter(now);
    }

    /** The same for a crawl in passes, where a page has had its chance in each of them. */
    public static boolean isMissingAfterPasses(KnownUrl known, Instant now) {
        return missesInARow(known.visits()) >= PASSES_TO_BE_DEAD || isMissingForGood(known, now);
    }

    /** Whether a visit with this outcome found a page to index or a folder to list. */
    public static boolean foundPage(UrlState outcome) {
        return outcome == UrlState.INDEXED || outcome == UrlState.UNCHANGED || outcome == UrlState.LISTED;
    }

    /** A start URL may turn out to be one, and a guess may not. */
    private static boolean foundSitemap(Visit.Done done) {
        Job job = done.job();
        return job.isGuess()
                ? done.cause().code() == CauseCode.NONE
                : job.isSitemap() || (job.url().isWeb() && done.state() == UrlState.LISTED);
    }

    private static boolean isLost(List<PastVisit> visits, CauseCode cause) {
        int misses = missesInARow(visits);
        return LOSSES.contains(cause) && misses > 0 && misses < visits.size();
    }

    /** A hidden copy has no readers who could lose their right to it. */
    static boolean isShown(Optional<IndexedCopy> copy) {
        return copy.flatMap(known -> known.checksums().access()).isPresent();
    }

    private static int missesInARow(List<PastVisit> visits) {
        return (int) visits.stream()
                .takeWhile(visit -> !foundPage(UrlState.valueOf(visit.outcome())))
                .count();
    }

    /** A page that has answered ended its chain of redirects. If it redirects later, even back, that is a new one. */
    private static Link endingItsChain(Link link) {
        return new Link(link.url(), link.kind(), link.referrer(), List.of(), link.depth(), link.lastModified());
    }
}
