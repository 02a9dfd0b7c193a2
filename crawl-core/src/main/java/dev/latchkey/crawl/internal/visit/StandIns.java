package dev.latchkey.crawl.internal.visit;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.crawl.internal.visit.Witnesses.Finding;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.state.CauseCode;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/**
 * Recognises a page that a site sends with HTTP 200 in the place of the one that was asked for: a maintenance page, a "not found"
 * or a login form. Taken at its word, it would replace the page's text, and with no ACL of its own it would make the URL public.
 *
 * <p>The evidence is that the site says the same elsewhere: to {@link Probes}, or at {@link Witnesses}. Thread-safe.
 */
final class StandIns {

    /** Fewer words than these are too few to tell a page that is gone from one that was edited. */
    private static final int MIN_WORDS = 30;

    private final InstantSource clock;
    private final PageWriter pages;
    private final Probes probes;
    private final Witnesses witnesses;

    StandIns(Settings settings, Frontier frontier, PageWriter pages) {
        this.clock = settings.clock();
        this.pages = pages;
        this.probes = new Probes(clock);
        this.witnesses = new Witnesses(settings, frontier, pages);
    }

    Optional<Suspect> suspect(Job job, ExtractedPage page, Access access) {
        return Suspect.of(
                job,
                page,
                access,
                job.copy().flatMap(copy -> pages.stored(job.url())).map(StoredDocument::original));
    }

    /** Asks the site, and ends the visit if the page is a stand-in. */
    Optional<Visit> judge(Suspect suspect, FollowUps followUps) throws InterruptedException {
        Probes.Result probed = probes.compareWith(suspect, followUps);
        boolean muchAtStake =
                suspect.losesRestriction() || (suspect.earlier().isPresent() && suspect.says(Notice.MAINTENANCE));
        if (probed == Probes.Result.OTHER_ANSWER && !muchAtStake) {
            return Optional.empty();
        }
        List<Finding> findings = List.of(witnesses.beside(suspect, followUps), witnesses.elsewhere(suspect, followUps));
        if (probed == Probes.Result.SAME_PAGE || findings.contains(Finding.REPLACED)) {
            return sentElsewhereToo(suspect, findings);
        }
        // A restricted page does not become public as a notice, or as a web page where there was a file.
        boolean isOtherKind = !suspect.notices().isEmpty()
                || suspect.earlier()
                        .filter(old -> !old.mediaType().equals(suspect.page().mediaType()))
                        .isPresent();
        return suspect.losesRestriction() && isOtherKind && !hasLastedTooLong(suspect)
                ? Optional.of(outage(suspect, false))
                : Optional.empty();
    }

    /** The first finding is of the pages beside the suspect. */
    private Optional<Visit> sentElsewhereToo(Suspect suspect, List<Finding> findings) {
        Job job = suspect.job();
        boolean anyIntact = findings.contains(Finding.INTACT);
        boolean allReplaced = findings.contains(Finding.REPLACED) && !anyIntact;
        if (suspect.says(Notice.LOGIN) && !job.isFirstVisit() && (allReplaced || !suspect.says(Notice.NOT_FOUND))) {
            return Optional.of(hide(job, "the server answers with a login or a refusal, as it does for other URLs"));
        }
        if (suspect.says(Notice.NOT_FOUND) && !allReplaced) {
            return Optional.of(softNotFound(job));
        }
        boolean isStartPage = job.link().depth() == 0;
        boolean wasAnotherPage = job.known().causeCode() == CauseCode.SOFT_NOT_FOUND
                || (anyIntact
                        && !findings.contains(Finding.ALIKE_BEFORE)
                        && suspect.earlier()
                                .filter(old -> old.wording().words().size() >= MIN_WORDS)
                                .isPresent());
        boolean isOutage = suspect.says(Notice.MAINTENANCE) || allReplaced || findings.get(0) == Finding.REPLACED;
        if (!isOutage && wasAnotherPage && !isStartPage) {
            return Optional.of(softNotFound(job));
        }
        if (!isOutage && !suspect.losesRestriction()) {
            return Optional.empty();
        }
        if (!hasLastedTooLong(suspect)) {
            return Optional.of(outage(suspect, !anyIntact));
        }
        // A relaunched site may send its new home page for all its old URLs.
        return isStartPage && suspect.notices().isEmpty() ? Optional.empty() : Optional.of(softNotFound(job));
    }

    private boolean hasLastedTooLong(Suspect suspect) {
        return Revisits.isMissingForGood(suspect.job().known(), clock.instant());
    }

    /** The copy stays, unless the stand-in itself says that fewer may read the URL. */
    private Visit outage(Suspect suspect, boolean siteWide) {
        if (suspect.restricts()) {
            return hide(suspect.job(), "the server answers with a restricted notice in the page's place");
        }
        // An outage spares the site's other pages their visits, in which such a stand-in would have hidden them.
        boolean statesRestriction = suspect.access() instanceof Acl
                || (suspect.access().equals(Access.SECURE)
                        && suspect.job().override().keepsStatedAccess());
        return siteWide && !statesRestriction
                ? new Visit.Outage(suspect.job(), "it answers any URL with the same page, as during maintenance")
                : Visit.Done.failed(
                        suspect.job(),
                        CauseCode.UNAVAILABLE,
                        "this part of the site is down: it answers with a notice in the page's place");
    }

    private Visit softNotFound(Job job) {
        return pages.remove(
                job,
                UrlState.FAILED,
                new Cause(
                        CauseCode.SOFT_NOT_FOUND,
                        "the server answered as it does for a URL that does not exist (a soft 404)"));
    }

    private Visit hide(Job job, String cause) {
        return pages.hide(job, UrlState.FAILED, new Cause(CauseCode.ACCESS_DENIED, cause));
    }
}
