package dev.latchkey.crawl.internal.visit;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.frontier.QueryString;
import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.document.Document;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Recognises a page that a site sends with HTTP 200 in the place of the one that was asked for: a maintenance page, a "not found"
 * or a login form. Taken at its word, it would replace the page's text, and with no ACL of its own it would make the URL public.
 *
 * <p>The evidence is that the site says the same elsewhere: at a <i>probe</i>, a URL that cannot exist, or at <i>witnesses</i>, pages
 * that were different before. Thread-safe.
 */
final class StandIns {
    private static final String PROBE = "latchkey-no-such-page";
    private static final int WITNESSES = 2;
    private static final int WITNESSES_TO_CHOOSE_FROM = 30;

    /** Fewer words than these are too few to tell a page that is gone from one that was edited. */
    private static final int MIN_WORDS = 30;

    /**
     * A page that may be a stand-in.
     *
     * @param earlier the wording of the indexed version, if there is one and it was different
     * @param losesRestriction whether that version had an ACL or was secure, and this has not
     */
    record Suspect(
            Job job, Wording wording, Optional<Notice> notice, Optional<Wording> earlier, boolean losesRestriction) {
        boolean says(Notice what) {
            return notice.equals(Optional.of(what));
        }
    }

    private enum Witnesses {
        NONE,
        WELL,
        REPLACED_TOO
    }

    private final Settings settings;
    private final Frontier frontier;
    private final PageWriter pages;

    StandIns(Settings settings, Frontier frontier, PageWriter pages) {
        this.settings = settings;
        this.frontier = frontier;
        this.pages = pages;
    }

    /** Whether a page reads like a notice, is unlike its indexed version, or answers where there was no page before. */
    Optional<Suspect> suspect(Job job, ExtractedPage page, Access access) {
        Optional<Notice> notice = Notice.in(job.url(), page.extraction());
        boolean readsLikeOne = notice.filter(what -> what != Notice.LOGIN).isPresent();
        if (!readsLikeOne && job.known().visits().isEmpty() && job.copy().isEmpty()) {
            return Optional.empty();
        }
        Wording wording = Wording.of(page);
        Optional<Document> stored = job.copy().flatMap(copy -> indexedAt(job.url()));
        Optional<Wording> earlier = stored.map(StandIns::wordingOf).filter(old -> !old.isSameAs(wording));
        boolean losesRestriction =
                earlier.isPresent() && isWider(access, stored.orElseThrow().access());
        boolean isUnexpected = stored.isPresent()
                ? earlier.filter(old -> !old.resembles(wording)).isPresent()
                : !page.robots().noIndex() && !job.linksOnly() && job.known().causeCode() != CauseCode.HOOK;
        return readsLikeOne || losesRestriction || isUnexpected
                ? Optional.of(new Suspect(job, wording, notice, earlier, losesRestriction))
                : Optional.empty();
    }

    /** Asks the site, and ends the visit if the page is a stand-in. */
    Optional<Visit> judge(Suspect suspect, FollowUps site) throws InterruptedException {
        Optional<Boolean> sameAsProbe = compareWithProbes(suspect, site);
        boolean muchAtStake =
                suspect.losesRestriction() || (suspect.earlier().isPresent() && suspect.says(Notice.MAINTENANCE));
        if (sameAsProbe.equals(Optional.of(false)) && !muchAtStake) {
            return Optional.empty();
        }
        Witnesses witnesses = askWitnesses(suspect, site);
        if (witnesses == Witnesses.REPLACED_TOO) {
            return Optional.of(suspect.says(Notice.LOGIN) ? behindLogin(suspect.job()) : outage(suspect.job(), true));
        }
        return sameAsProbe.orElse(false) ? forAnyUrl(suspect, witnesses) : Optional.empty();
    }

    /** The site sends this page for URLs that do not exist, while its other pages are well or there are none. */
    private Optional<Visit> forAnyUrl(Suspect suspect, Witnesses witnesses) {
        Job job = suspect.job();
        if (suspect.says(Notice.MAINTENANCE)) {
            return Optional.of(outage(job, witnesses == Witnesses.NONE));
        }
        // Many sites send their home page for any URL, which does not make that a stand-in.
        boolean wasAnotherPage = witnesses == Witnesses.WELL
                && job.link().depth() > 0
                && suspect.earlier()
                        .filter(old -> old.words().size() >= MIN_WORDS)
                        .isPresent();
        if (suspect.says(Notice.LOGIN) && suspect.earlier().isPresent()) {
            return Optional.of(behindLogin(job));
        }
        if (suspect.says(Notice.NOT_FOUND) || wasAnotherPage) {
            Cause cause = new Cause(
                    CauseCode.NOT_FOUND, "the server answered as it does for a URL that does not exist (a soft 404)");
            return Optional.of(pages.remove(job, UrlState.FAILED, cause));
        }
        return suspect.losesRestriction() ? Optional.of(outage(job, witnesses == Witnesses.NONE)) : Optional.empty();
    }

    private static Visit outage(Job job, boolean siteWide) {
        String cause = "it answers any URL with the same page, as during maintenance";
        return siteWide
                ? new Visit.Outage(job, cause)
                : Visit.Done.failed(job, CauseCode.UNAVAILABLE, "this part of the site is down: " + cause);
    }

    private Visit behindLogin(Job job) {
        return pages.hide(
                job,
                UrlState.FAILED,
                new Cause(CauseCode.ACCESS_DENIED, "the server answers any URL with a login or a refusal"));
    }

    /** Empty if no probe got an answer. */
    private static Optional<Boolean> compareWithProbes(Suspect suspect, FollowUps site) throws InterruptedException {
        Optional<Boolean> same = Optional.empty();
        for (Url probe : probesFor(suspect, site)) {
            FollowUps.Answer answer = site.read(probe);
            if (isSame(suspect, answer, probe)) {
                return Optional.of(true);
            }
            same = answer == FollowUps.NoPage.UNKNOWN ? same : Optional.of(false);
        }
        return same;
    }

    /**
     * One in the highest folder that is crawled. A page that reads like a notice gets one beside it too, since an application may
     * have notices of its own. That keeps no id from the page's URL, as a site may find the page by its id alone.
     */
    private static Set<Url> probesFor(Suspect suspect, FollowUps site) {
        Url url = suspect.job().url();
        String path = url.path();
        List<Url> downwards = new ArrayList<>();
        for (int slash = 0;
                slash >= 0 && (slash == 0 || slash < path.length() - 1);
                slash = path.indexOf('/', slash + 1)) {
            String folder = path.substring(0, slash + 1);
            Url probe = Url.of(url.origin() + folder + PROBE);
            if (site.mayAsk(probe) && (downwards.isEmpty() || folder.chars().noneMatch(Character::isDigit))) {
                downwards.add(probe);
            }
        }
        if (downwards.isEmpty() && path.endsWith("/")) {
            downwards.add(Url.of(url.folder() + PROBE));
        }
        Set<Url> probes = new LinkedHashSet<>(downwards.subList(0, Math.min(1, downwards.size())));
        QueryString query = QueryString.of(url);
        if (suspect.says(Notice.NOT_FOUND) && !query.pairs().isEmpty()) {
            List<String> pairs = query.pairs().stream()
                    .map(pair -> QueryString.nameOf(pair) + '=' + PROBE)
                    .toList();
            probes.add(new QueryString(query.base(), pairs).toUrl());
        } else if (suspect.notice().isPresent() && !downwards.isEmpty()) {
            probes.add(downwards.get(downwards.size() - 1));
        }
        return probes;
    }

    private Witnesses askWitnesses(Suspect suspect, FollowUps site) throws InterruptedException {
        int replaced = 0;
        for (Url url : witnessesFor(suspect.job().url())) {
            if (replaced < WITNESSES && wasDifferent(url, suspect)) {
                FollowUps.Answer answer = site.read(url);
                if (isSame(suspect, answer, url)) {
                    replaced++;
                } else if (answer instanceof FollowUps.Page || answer == FollowUps.NoPage.OTHER_CONTENT) {
                    return Witnesses.WELL;
                }
            }
        }
        return replaced > 0 ? Witnesses.REPLACED_TOO : Witnesses.NONE;
    }

    /** The start pages come first, since they are the least likely to have been deleted. */
    private List<Url> witnessesFor(Url page) {
        String site = page.origin() + '/';
        Stream<Url> known =
                frontier
                        .use(state -> state.list(site, Optional.empty(), page.origin(), WITNESSES_TO_CHOOSE_FROM))
                        .stream()
                        .map(KnownUrl::link)
                        .sorted(Comparator.comparingInt(Link::depth))
                        .map(Link::url);
        return Stream.concat(settings.scope().startUrls().stream(), known)
                .filter(url -> url.origin().equals(page.origin()) && !url.equals(page))
                .distinct()
                .limit(WITNESSES_TO_CHOOSE_FROM)
                .toList();
    }

    /** Pages that were alike and have changed alike, as those of a script application do, prove nothing. */
    private boolean wasDifferent(Url witness, Suspect suspect) {
        Url url = suspect.job().url();
        return indexedAt(witness)
                .map(StandIns::wordingOf)
                .filter(old -> !old.isSameAs(suspect.wording(), witness, url))
                .filter(old -> suspect.earlier()
                        .filter(own -> own.isSameAs(old, witness, url))
                        .isEmpty())
                .isPresent();
    }

    private Optional<Document> indexedAt(Url url) {
        return pages.stored(url).map(StoredDocument::original);
    }

    private static boolean isSame(Suspect suspect, FollowUps.Answer answer, Url url) {
        return answer instanceof FollowUps.Page other
                && suspect.wording()
                        .isSameAs(Wording.of(other.page()), url, suspect.job().url());
    }

    /** A title that stands in for a missing one is made of the URL, and is none of the page's words. */
    private static Wording wordingOf(Document document) {
        boolean hasTitle = !document.title().equals(Document.defaultTitle(document.url()));
        return Wording.of(hasTitle ? document.title() : "", document.text());
    }

    private static boolean isWider(Access now, Access before) {
        return !(now instanceof Acl) && !now.equals(before) && !before.equals(Access.PUBLIC);
    }
}
