package dev.latchkey.crawl.internal.visit;

import static java.util.stream.Collectors.toSet;

import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.fetch.Content;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.source.Source;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.Outlinks;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Brings back a page that an adaptor's feed has deleted, when one of that adaptor's folders starts to list it. */
record Readmission(Frontier frontier, PageWriter pages) {
    /** The page's outlinks as they were before this visit. Empty if they are unknown, or it is no adaptor's page. */
    Optional<Set<Integer>> earlierLinksOf(Job job, Content content) {
        if (!content.fromAdaptor()) {
            return Optional.empty();
        }
        return frontier.outlinksOf(job.url())
                .map(outlinks -> outlinks.hashes().boxed().collect(toSet()))
                .or(() -> job.isFirstVisit() ? Optional.of(Set.of()) : Optional.empty());
    }

    void readmitNewlyListed(Job job, Content content, ExtractedPage page, Set<Integer> earlierLinks) {
        listedBy(job, content, page)
                .map(frontier::canonical)
                .filter(target -> target.authority().equals(job.url().authority()))
                .filter(target -> !earlierLinks.contains(Outlinks.hashOf(target.toString())))
                .forEach(target -> readmit(job, target));
    }

    /** An author writes the links in a document's body, and the adaptor those in headers and in a folder that is not indexed. */
    private static Stream<Url> listedBy(Job job, Content content, ExtractedPage page) {
        boolean isFolder = content.robots().stream().anyMatch(robots -> robots.contains("noindex"));
        return isFolder ? page.targets() : content.links().stream().flatMap(link -> job.url().resolve(link).stream());
    }

    private void readmit(Job job, Url target) {
        List<Source> deleters = pages.entriesOf(target)
                .allLive(Part.CRAWL_ORDER)
                .filter(order -> order.notes().equals(Notes.WITHHELD))
                .map(Ledger.Entry::source)
                .toList();
        for (Source source : deleters) {
            if (source.kind() == Source.Kind.FEED && hasLedTo(source, job) && pages.readmit(job, target, source)) {
                frontier.noteRevisits();
            }
        }
    }

    /** Whether a source has ordered the job's page crawled, or one of the pages by which the crawl came to it. */
    private boolean hasLedTo(Source source, Job job) {
        return Stream.iterate(Optional.of(job.url()), Optional::isPresent, url -> url.flatMap(this::referrerOf))
                .limit(job.link().depth() + 1L)
                .flatMap(Optional::stream)
                .anyMatch(url -> pages.entriesOf(url)
                        .live(Part.CRAWL_ORDER, source)
                        .filter(order -> !order.notes().withheld())
                        .isPresent());
    }

    private Optional<Url> referrerOf(Url url) {
        return frontier.use(state -> state.find(url))
                .flatMap(known -> known.link().referrer());
    }
}
