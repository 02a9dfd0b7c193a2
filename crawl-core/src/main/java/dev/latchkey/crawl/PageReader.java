package dev.latchkey.crawl;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.UrlOutcome.Kind;
import dev.latchkey.document.Document;
import dev.latchkey.extract.Extraction;
import dev.latchkey.extract.ExtractionException;
import dev.latchkey.extract.Extractor;
import dev.latchkey.extract.Links;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.ingest.Ingest;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** Turns fetched content into links for the frontier and a document for the index. */
record PageReader(
        Settings settings,
        Extractor extractor,
        Lanes lanes,
        Ingest ingest,
        Frontier frontier,
        Redirects redirects,
        IndexUpdates index) {

    Visit.Done read(Job job, Content content) throws IOException, InterruptedException {
        try (RawContent body = Download.of(job.url(), content, settings.limits())) {
            IndexedCopy copy =
                    new IndexedCopy(content.version(), Checksums.ofBody(body), Checksums.ofControls(content));
            if (job.reusableCopy().filter(copy::hasSameChecksums).isPresent()) {
                return Visit.Done.leavingIndex(job.withCopy(Optional.of(copy)), Kind.UNCHANGED, "");
            }
            Semaphore lane = extractor.runsInProcess(body) ? lanes.inProcess() : lanes.inChild();
            lane.acquire();
            try {
                return index(job, content, extractor.extract(body), copy);
            } catch (ExtractionException e) {
                return unreadable(job, content, "its text cannot be extracted: " + e.getMessage());
            } finally {
                lane.release();
            }
        }
    }

    /** The old copy may stand in for content that cannot be read, unless what the source says of it has changed. */
    Visit.Done unreadable(Job job, Content content, String cause) {
        Optional<String> earlierControls = job.reusableCopy().map(IndexedCopy::controlsChecksum);
        return earlierControls.equals(Optional.of(Checksums.ofControls(content)))
                ? Visit.Done.leavingIndex(job, Kind.FAILED, cause)
                : index.hide(job, Kind.FAILED, cause);
    }

    private Visit.Done index(Job job, Content content, Extraction page, IndexedCopy copy) {
        Links links = page.links();
        Url base = links.base().flatMap(job.url()::resolve).orElse(job.url());
        Optional<Url> refresh = links.redirect()
                .flatMap(link -> base.resolve(link, links.charset()))
                .filter(target -> !target.equals(job.url()));
        if (refresh.isPresent()) {
            return redirects.follow(job, new FetchResult.Redirect(refresh.get(), true));
        }
        RobotsDirectives robots = RobotsDirectives.of(content.robots(), page.metadata(), settings.userAgent());
        if (!robots.noFollow()) {
            Stream<Optional<Url>> targets = Stream.concat(
                    links.targets().stream()
                            .filter(link -> !frontier.surelyKnows(link))
                            .map(link -> base.resolve(link, links.charset())),
                    content.links().stream().map(job.url()::resolve));
            frontier.add(targets.flatMap(Optional::stream), Link.Kind.PAGE, job.url());
        }
        if (job.linksOnly()) {
            return index.remove(
                    job, Kind.EXCLUDED, "it " + settings.scope().test(job.url()).reason());
        }
        if (robots.noIndex()) {
            return index.remove(job, Kind.EXCLUDED, "it asks robots not to index it");
        }
        return ingest.prepare(document(job.url(), content, page, robots))
                .map(document -> index.put(job, document, copy))
                .orElseGet(() -> index.remove(job, Kind.EXCLUDED, "the hook dropped it"));
    }

    private static Document document(Url url, Content content, Extraction page, RobotsDirectives robots) {
        return Document.builder(url, access(content, page))
                .title(page.title())
                .text(page.text())
                .unquotedText(page.unquotedText())
                .mediaType(page.mediaType())
                .date(page.date().or(content::lastModified))
                .metadata(MetadataAcl.strip(
                        content.metadata().toBuilder().addAll(page.metadata()).build()))
                .noSnippet(robots.noSnippet())
                .noArchive(robots.noArchive())
                .build();
    }

    /** The source's ACL outranks one in the page, which the page's author could write. */
    private static Access access(Content content, Extraction page) {
        if (content.access() instanceof Acl acl) {
            return acl;
        }
        return MetadataAcl.read(content.metadata())
                .or(() -> MetadataAcl.read(page.metadata()))
                .map(Access.class::cast)
                .orElse(content.access());
    }
}
