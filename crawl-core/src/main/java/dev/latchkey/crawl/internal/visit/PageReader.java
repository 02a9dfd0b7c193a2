package dev.latchkey.crawl.internal.visit;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.frontier.SessionIds;
import dev.latchkey.crawl.internal.read.Digests;
import dev.latchkey.crawl.internal.read.Download;
import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.crawl.internal.read.ExtractionPermits;
import dev.latchkey.crawl.internal.read.MetadataAcl;
import dev.latchkey.crawl.internal.write.Draft;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.document.Metadata;
import dev.latchkey.extract.ExtractionException;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.index.Notes;
import dev.latchkey.state.AccessOverride;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/** Turns fetched content into links for the frontier and a document for the index. */
record PageReader(
        Settings settings,
        ExtractionPermits permits,
        PageLinks links,
        StandIns standIns,
        Redirects redirects,
        Amendments amendments,
        PageWriter pages) {
    /** Only pages this short are held in memory while their site is asked more. Notices are shorter. */
    private static final int MAX_TEXT_HELD = 50_000;

    private static final int MAX_LINKS_HELD = 2_000;

    /** What is left of a visit when its extraction permit has been given back. */
    private interface Remainder {
        Visit finish(RawContent body, FollowUps followUps) throws IOException, InterruptedException;
    }

    /**
     * Reads a page, as far as it has changed.
     *
     * @param order what a source has told the crawl about it
     */
    Visit read(Job job, Content content, Notes order, FollowUps followUps) throws IOException, InterruptedException {
        boolean withdrawn = job.override() != AccessOverride.PUBLIC && pages.putAcls(job, content.ancestors());
        Optional<Visit.Done> unread =
                job.reusableCopy().filter(old -> content.sameBytes()).flatMap(old -> withoutReading(job, content, old));
        Visit visit = unread.isPresent() ? unread.get() : download(job, content, order, followUps);
        return visit instanceof Visit.Done done ? done.withdrawing(withdrawn).asLast(content.crawlOnce()) : visit;
    }

    /** An old copy cannot stand in for a web page that cannot be read, since the page may now say who may read it. */
    Visit.Done unreadable(Job job, Content content, String why) {
        Cause cause = new Cause(CauseCode.UNREADABLE, why);
        return content.contentType().toLowerCase(Locale.ROOT).contains("html")
                ? pages.hide(job, UrlState.FAILED, cause)
                : interrupted(job, content, cause);
    }

    /** The old copy stands in for content that did not arrive, unless the source has changed who may read it. */
    Visit.Done interrupted(Job job, Content content, Cause cause) {
        IndexedCopy offered = copyOf(job, content, Optional.empty(), Optional.empty(), Instant.EPOCH);
        return job.reusableCopy().filter(offered::hasAccessOf).isPresent()
                ? Visit.Done.failed(job, cause.code(), cause.text())
                : pages.hide(job, UrlState.FAILED, cause);
    }

    /** For content that its source knows to be the same. Empty if it has to be read after all. */
    private Optional<Visit.Done> withoutReading(Job job, Content content, IndexedCopy old) {
        IndexedCopy copy = copyOf(job, content, old.version(), old.checksums().content(), old.read());
        return copy.hasAccessOf(old)
                ? Optional.of(Visit.Done.unchanged(job))
                : amendments.withAccess(job, statedAccess(job, content), copy);
    }

    private Visit download(Job job, Content content, Notes order, FollowUps followUps)
            throws IOException, InterruptedException {
        try (RawContent body = Download.of(job.url(), content, settings.limits())) {
            Optional<String> checksum = Optional.of(Digests.ofContent(content, body));
            IndexedCopy copy = copyOf(
                    job, content, content.version(), checksum, settings.clock().instant());
            Optional<IndexedCopy> same =
                    job.reusableCopy().filter(old -> old.checksums().content().equals(checksum));
            if (same.filter(copy::hasAccessOf).isPresent()) {
                long commit = same.get().commitNumber();
                if (commit == IndexedCopy.FORMAT_1_COMMIT && job.url().isWeb()) {
                    // Format 1 kept no outlinks. Under the next commit's number, the page counts as having them.
                    permits.extract(
                            job.url(),
                            body,
                            text -> links.follow(job, content, new ExtractedPage(job.url(), content, text, settings)));
                    commit = 0;
                }
                return Visit.Done.unchanged(job.withCopy(Optional.of(copy.inCommit(commit))));
            }
            Optional<Visit.Done> amended =
                    same.flatMap(old -> amendments.withAccess(job, statedAccess(job, content), copy));
            if (amended.isPresent()) {
                return amended.get();
            }
            return permits.extract(
                            job.url(),
                            body,
                            text -> examine(
                                    job, content, order, new ExtractedPage(job.url(), content, text, settings), copy))
                    .finish(body, followUps);
        } catch (ExtractionException e) {
            String why = "its text cannot be extracted: " + e.getMessage();
            // Whoever has protected a file no longer wants its text to be read, and that goes for the earlier one too.
            return e.isEncrypted()
                    ? pages.hide(job, UrlState.FAILED, new Cause(CauseCode.UNREADABLE, why))
                    : unreadable(job, content, why);
        }
    }

    /** Indexes a page at once, unless its site has to be asked more first. */
    private Remainder examine(Job job, Content content, Notes order, ExtractedPage page, IndexedCopy copy) {
        boolean mayHold = job.url().isWeb()
                && page.extraction().text().length()
                                + page.extraction().unquotedText().length()
                        <= MAX_TEXT_HELD
                && page.extraction().links().targets().size() <= MAX_LINKS_HELD;
        Optional<Suspect> suspect =
                mayHold ? standIns.suspect(job, page, accessOf(job, content, order, page)) : Optional.empty();
        Optional<SessionIds.Candidate> candidate = mayHold ? links.candidateIn(job, page) : Optional.empty();
        if (suspect.isEmpty() && candidate.isEmpty()) {
            Visit done = index(job, content, order, page, copy);
            return (body, followUps) -> done;
        }
        return (body, followUps) -> {
            Optional<Visit> standIn = suspect.isEmpty()
                    ? Optional.empty()
                    : standIns.judge(
                            Notice.hasLoginForm(body) ? suspect.get().alsoSaying(Notice.LOGIN) : suspect.get(),
                            followUps);
            if (standIn.isPresent()) {
                return standIn.get();
            }
            if (candidate.isPresent()) {
                links.tryOut(candidate.get(), job, followUps);
            }
            // Should it be a notice after all, the real page may have an earlier date, and so seem not modified.
            boolean mayBeNotice = suspect.filter(
                            it -> !it.notices().isEmpty() && it.earlier().isPresent())
                    .isPresent();
            return index(job, content, order, page, mayBeNotice ? copy.withoutVersion() : copy);
        };
    }

    private Visit.Done index(Job job, Content content, Notes order, ExtractedPage page, IndexedCopy copy) {
        Optional<Url> refresh = page.extraction()
                .links()
                .redirect()
                .flatMap(page::resolve)
                .filter(target -> !target.equals(job.url()) && !job.url().isFile());
        if (refresh.isPresent()) {
            return redirects.follow(job, new FetchResult.Redirect(refresh.get(), true));
        }
        Optional<Cause> trap = links.follow(job, content, page);
        Visit.Done done = store(job, content, order, page, copy);
        return trap.map(done::noting).orElse(done);
    }

    private Visit.Done store(Job job, Content content, Notes order, ExtractedPage page, IndexedCopy copy) {
        boolean statesAcl = statedAccess(job, content) instanceof Acl;
        Access access = accessOf(job, content, order, page);
        if (job.linksOnly() || page.robots().noIndex()) {
            Cause cause = job.linksOnly()
                    ? new Cause(
                            CauseCode.OUT_OF_SCOPE,
                            "it " + settings.scope().test(job.url()).reason())
                    : Cause.NO_INDEX;
            return pages.put(job, Draft.leftOut(job.url(), access, statesAcl), copy, cause);
        }
        return pages.put(
                job, Draft.of(page.toDocument(access, content.metadata()).build(), statesAcl), copy, Cause.HOOK);
    }

    private static Access accessOf(Job job, Content content, Notes order, ExtractedPage page) {
        Metadata authored = MetadataAcl.isIn(order.metadata())
                ? order.metadata()
                : page.extraction().metadata();
        return MetadataAcl.accessOf(job.override(), statedAccess(job, content), authored);
    }

    private static Access statedAccess(Job job, Content content) {
        return MetadataAcl.accessOf(job.override(), content.access(), content.metadata());
    }

    private static IndexedCopy copyOf(
            Job job, Content content, Optional<String> version, Optional<String> contentChecksum, Instant read) {
        Checksums checksums = new Checksums(contentChecksum, Optional.of(Digests.ofAccess(content, job.override())));
        return new IndexedCopy(version, checksums, job.override(), read, 0);
    }
}
