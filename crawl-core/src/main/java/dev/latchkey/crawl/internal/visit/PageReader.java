package dev.latchkey.crawl.internal.visit;

import dev.latchkey.access.Access;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.frontier.SessionIds;
import dev.latchkey.crawl.internal.read.Digests;
import dev.latchkey.crawl.internal.read.Download;
import dev.latchkey.crawl.internal.read.ExternalMetadata;
import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.crawl.internal.read.ExtractionPermits;
import dev.latchkey.crawl.internal.read.MetadataAcl;
import dev.latchkey.crawl.internal.read.UnreadableException;
import dev.latchkey.crawl.internal.write.Draft;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.extract.Extraction;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.state.AccessOverride;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Turns fetched content into links for the frontier and a document for the index. */
record PageReader(
        Settings settings,
        ExtractionPermits permits,
        LinkFollower links,
        StandIns standIns,
        Redirects redirects,
        Amendments amendments,
        PageWriter pages) {
    /** Only pages this short are held in memory while their site is asked more. Notices are shorter. */
    private static final int MAX_TEXT_HELD = 50_000;

    private static final int MAX_LINKS_HELD = 2_000;

    /** What is left of a visit when its extraction permit has been given back. */
    interface Remainder {
        Visit finish(RawContent body, FollowUps followUps) throws IOException, InterruptedException;
    }

    /** Reads a page, as far as it has changed. */
    Visit read(Fetched fetched, FollowUps followUps) throws IOException, InterruptedException {
        Job job = fetched.job();
        Content content = fetched.content();
        boolean withdrawn = job.override() != AccessOverride.PUBLIC && pages.putAcls(job, content.ancestors());
        Optional<Visit.Done> unread =
                job.reusableCopy().filter(old -> content.sameBytes()).flatMap(old -> withoutReading(fetched, old));
        Visit visit = unread.isPresent() ? unread.get() : download(fetched, followUps);
        return visit instanceof Visit.Done done ? done.withdrawing(withdrawn).asLast(content.crawlOnce()) : visit;
    }

    /** The old copy stands in for content that was not read through no fault of its own, unless its readers may have changed. */
    Visit.Done interrupted(Fetched fetched, Cause cause) {
        Job job = fetched.job();
        IndexedCopy offered = fetched.toCopy(Optional.empty(), Optional.empty(), Instant.EPOCH);
        return job.reusableCopy()
                        .filter(old -> offered.hasAccessOf(old) && !mayHaveUnreadAcl(fetched, old))
                        .isPresent()
                ? Visit.Done.failed(job, cause.code(), cause.text())
                : pages.hide(job, UrlState.FAILED, cause);
    }

    private boolean mayHaveUnreadAcl(Fetched fetched, IndexedCopy old) {
        Url url = fetched.job().url();
        Content content = fetched.content();
        boolean sameVersion = content.sameBytes()
                || (old.version().isPresent() && old.version().equals(content.version()));
        return !sameVersion
                && fetched.ownAclCounts()
                && MetadataAcl.mayBeInBody(url, content.contentType(), pages.stored(url));
    }

    /** For content that its source knows to be the same. Empty if it has to be read after all. */
    private Optional<Visit.Done> withoutReading(Fetched fetched, IndexedCopy old) {
        IndexedCopy copy = fetched.toCopy(old.version(), old.checksums().content(), old.read());
        return copy.hasAccessOf(old)
                ? Optional.of(Visit.Done.unchanged(fetched.job()))
                : amendments.withAccess(fetched, copy);
    }

    private Visit download(Fetched fetched, FollowUps followUps) throws IOException, InterruptedException {
        Job job = fetched.job();
        Content content = fetched.content();
        try (RawContent body = Download.of(job.url(), content, settings.limits())) {
            if (followUps.renderer().covers(job.url(), body)) {
                endFetch(content);
                return new RenderedVisit(this, fetched, followUps).finish(body);
            }
            Optional<String> checksum = Optional.of(Digests.ofContent(content, body));
            IndexedCopy copy =
                    fetched.toCopy(content.version(), checksum, settings.clock().instant());
            Optional<IndexedCopy> same =
                    job.reusableCopy().filter(old -> old.checksums().content().equals(checksum));
            if (same.filter(copy::hasAccessOf).isPresent()) {
                long commit = same.get().commitNumber();
                if (commit == IndexedCopy.FORMAT_1_COMMIT && job.url().isWeb()) {
                    // Format 1 kept no outlinks. Under the next commit's number, the page counts as having them.
                    extract(fetched, body, page -> links.follow(job, content, page));
                    commit = 0;
                }
                return Visit.Done.unchanged(job.withCopy(Optional.of(copy.inCommit(commit))));
            }
            Optional<Visit.Done> amended = same.flatMap(old -> amendments.withAccess(fetched, copy));
            return amended.isPresent()
                    ? amended.get()
                    : extract(fetched, body, page -> examine(fetched, page, fetched.accessOf(page), copy))
                            .finish(body, followUps);
        } catch (UnreadableException e) {
            return withoutText(fetched, e);
        }
    }

    /** The old copy cannot stand in for bytes that cannot be read: any tool may have encrypted them, to close their text. */
    private Visit.Done withoutText(Fetched fetched, UnreadableException failure) {
        Job job = fetched.job();
        Content content = fetched.content();
        Cause cause = new Cause(CauseCode.UNREADABLE, String.valueOf(failure.getMessage()));
        if (fetched.ownAclCounts() && failure.mayHoldAcl(job.url(), content.contentType())) {
            return pages.hide(job, UrlState.FAILED, cause);
        }
        if (settings.hasHook() && job.known().causeCode() == CauseCode.HOOK) {
            // The hook may have dropped it for its text, and would not do so again without that.
            return pages.hide(job, UrlState.FAILED, Cause.HOOK.and(cause));
        }
        ExtractedPage page = new ExtractedPage(job.url(), content, Extraction.empty(failure.mediaType()), settings);
        Access stated = fetched.accessOf(page);
        Access access =
                fetched.ownAclCounts() ? UnreadableException.withEarlierAcl(stated, pages.stored(job.url())) : stated;
        // With no version and no checksum of its content, it is read again at each visit.
        IndexedCopy copy = fetched.toCopy(
                Optional.empty(), Optional.empty(), settings.clock().instant());
        Visit.Done done = store(fetched, page, access, copy, failure::explain);
        return done.state() == UrlState.INDEXED
                ? new Visit.Done(done.job(), UrlState.FAILED, cause, job.copy().isPresent())
                : done;
    }

    <T> T extract(Fetched fetched, RawContent body, Function<ExtractedPage, T> use)
            throws IOException, InterruptedException {
        return permits.extract(
                fetched.job().url(),
                body,
                text -> use.apply(new ExtractedPage(fetched.job().url(), fetched.content(), text, settings)));
    }

    /** Indexes a page at once, unless its site has to be asked more first. */
    Remainder examine(Fetched fetched, ExtractedPage page, Access access, IndexedCopy copy) {
        Job job = fetched.job();
        boolean mayHold = job.url().isWeb()
                && page.extraction().text().length()
                                + page.extraction().unquotedText().length()
                        <= MAX_TEXT_HELD
                && page.extraction().links().targets().size() <= MAX_LINKS_HELD;
        Optional<Suspect> suspect = mayHold ? standIns.suspect(job, page, access) : Optional.empty();
        Optional<SessionIds.Candidate> candidate = mayHold ? links.candidateIn(job, page) : Optional.empty();
        if (suspect.isEmpty() && candidate.isEmpty()) {
            Visit done = index(fetched, page, access, copy);
            return (body, followUps) -> done;
        }
        return (body, followUps) -> {
            endFetch(fetched.content());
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
            return index(fetched, page, access, mayBeNotice ? copy.withoutVersion() : copy);
        };
    }

    /** To be called before a further request, which could otherwise wait for the memory that this fetch's long headers hold. */
    private static void endFetch(Content content) throws IOException {
        content.body().close();
    }

    private Visit.Done index(Fetched fetched, ExtractedPage page, Access access, IndexedCopy copy) {
        Job job = fetched.job();
        Optional<Url> refresh = page.extraction()
                .links()
                .redirect()
                .flatMap(page::resolve)
                .filter(target -> !target.equals(job.url()) && !job.url().isFile());
        if (refresh.isPresent()) {
            return redirects.follow(job, new FetchResult.Redirect(refresh.get(), true));
        }
        Readmission readmission = new Readmission(links.frontier(), pages);
        Optional<Set<Integer>> earlierLinks = readmission.earlierLinksOf(job, fetched.content());
        Optional<Cause> trap = links.follow(job, fetched.content(), page);
        if (earlierLinks.isPresent() && trap.isEmpty() && !page.robots().noFollow()) {
            readmission.readmitNewlyListed(job, fetched.content(), page, earlierLinks.get());
        }
        Visit.Done done = store(fetched, page, access, copy, UnaryOperator.identity());
        return trap.map(done::noting).orElse(done);
    }

    private Visit.Done store(
            Fetched fetched, ExtractedPage page, Access access, IndexedCopy copy, UnaryOperator<Document> finish) {
        Job job = fetched.job();
        if (job.linksOnly() || page.robots().noIndex()) {
            Cause cause = job.linksOnly()
                    ? new Cause(
                            CauseCode.OUT_OF_SCOPE,
                            "it " + settings.scope().testDocument(job.url()).reason())
                    : Cause.NO_INDEX;
            return pages.put(job, Draft.leftOut(job.url(), access, fetched.statesAcl()), copy, cause);
        }
        Metadata external = fetched.content().metadata();
        Document.Builder own = page.toDocument(access, Metadata.empty(), links.frontier()::canonical);
        Document.Builder document =
                fetched.content().fromAdaptor() || !external.asMap().isEmpty()
                        ? ExternalMetadata.describe(own.build(), external)
                        : own;
        fetched.orderedDate().ifPresent(document::date);
        return pages.put(job, Draft.of(finish.apply(document.build()), fetched.statesAcl()), copy, Cause.HOOK);
    }
}
