package dev.latchkey.crawl.internal.visit;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.frontier.InfiniteSpaces;
import dev.latchkey.crawl.internal.read.Digests;
import dev.latchkey.crawl.internal.read.Download;
import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.crawl.internal.read.ExtractionPermits;
import dev.latchkey.crawl.internal.read.MetadataAcl;
import dev.latchkey.crawl.internal.write.Draft;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.document.Metadata;
import dev.latchkey.extract.ExtractionException;
import dev.latchkey.extract.Links;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.index.Notes;
import dev.latchkey.state.AccessOverride;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns fetched content into links for the frontier and a document for the index. */
public record PageReader(
        Settings settings,
        ExtractionPermits permits,
        Frontier frontier,
        Redirects redirects,
        Amendments amendments,
        PageWriter pages) {

    /**
     * Reads a page, as far as it has changed.
     *
     * @param order what a source has told the crawl about it
     */
    Visit.Done read(Job job, Content content, Notes order) throws IOException, InterruptedException {
        boolean withdrawn = job.override() != AccessOverride.PUBLIC && pages.putAcls(job, content.ancestors());
        Optional<Visit.Done> unread =
                job.reusableCopy().filter(old -> content.sameBytes()).flatMap(old -> withoutReading(job, content, old));
        return (unread.isPresent() ? unread.get() : download(job, content, order)).withdrawing(withdrawn);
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

    private Visit.Done download(Job job, Content content, Notes order) throws IOException, InterruptedException {
        try (RawContent body = Download.of(job.url(), content, settings.limits())) {
            Optional<String> checksum = Optional.of(Digests.ofContent(content, body));
            IndexedCopy copy = copyOf(
                    job, content, content.version(), checksum, settings.clock().instant());
            Optional<IndexedCopy> same =
                    job.reusableCopy().filter(old -> old.checksums().content().equals(checksum));
            if (same.filter(copy::hasAccessOf).isPresent()) {
                return Visit.Done.unchanged(
                        job.withCopy(Optional.of(copy.inCommit(same.get().commitNumber()))));
            }
            Optional<Visit.Done> amended =
                    same.flatMap(old -> amendments.withAccess(job, statedAccess(job, content), copy));
            return amended.isPresent()
                    ? amended.get()
                    : permits.extract(
                            body,
                            extraction -> index(
                                    job,
                                    content,
                                    order,
                                    new ExtractedPage(job.url(), content, extraction, settings),
                                    copy));
        } catch (ExtractionException e) {
            return unreadable(job, content, "its text cannot be extracted: " + e.getMessage());
        }
    }

    private Visit.Done index(Job job, Content content, Notes order, ExtractedPage page, IndexedCopy copy) {
        Links links = page.extraction().links();
        Optional<Url> refresh = links.redirect()
                .flatMap(page::resolve)
                .filter(target -> !target.equals(job.url()) && !job.url().isFile());
        if (refresh.isPresent()) {
            return redirects.follow(job, new FetchResult.Redirect(refresh.get(), true));
        }
        Optional<String> trap =
                settings.reach().detectsInfiniteSpaces() && !links.targets().isEmpty()
                        ? new InfiniteSpaces(frontier)
                                .lookalikesOf(job.link(), page.extraction().text())
                        : Optional.empty();
        if (!page.robots().noFollow() && trap.isEmpty()) {
            follow(job, content, page);
        }
        Visit.Done done = store(job, content, order, page, copy);
        return trap.map(cause ->
                        done.noting(new Cause(CauseCode.INFINITE_SPACE, cause + ", so its links are not followed")))
                .orElse(done);
    }

    private void follow(Job job, Content content, ExtractedPage page) {
        Stream<Optional<Url>> targets = Stream.concat(
                page.extraction().links().targets().stream()
                        .filter(link -> !frontier.surelyKnows(link))
                        .map(page::resolve),
                content.links().stream().map(job.url()::resolve));
        frontier.add(
                // Listings name every file, and a page's own links to files would only add dead ones.
                targets.flatMap(Optional::stream)
                        .filter(target -> !(target.isFile() && job.url().isFile())),
                Link.Kind.PAGE,
                job.url(),
                job.link().depth() + 1);
    }

    private Visit.Done store(Job job, Content content, Notes order, ExtractedPage page, IndexedCopy copy) {
        Access stated = statedAccess(job, content);
        boolean statesAcl = stated instanceof Acl;
        Metadata authored = MetadataAcl.isIn(order.metadata())
                ? order.metadata()
                : page.extraction().metadata();
        Access access = MetadataAcl.accessOf(job.override(), stated, authored);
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

    private static Access statedAccess(Job job, Content content) {
        return MetadataAcl.accessOf(job.override(), content.access(), content.metadata());
    }

    private static IndexedCopy copyOf(
            Job job, Content content, Optional<String> version, Optional<String> contentChecksum, Instant read) {
        Checksums checksums = new Checksums(contentChecksum, Optional.of(Digests.ofAccess(content, job.override())));
        return new IndexedCopy(version, checksums, job.override(), read, 0);
    }
}
