package dev.latchkey.crawl.internal.template;

import dev.latchkey.access.Access;
import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.write.DocumentWriter;
import dev.latchkey.crawl.internal.write.Draft;
import dev.latchkey.crawl.internal.write.UrlEntries;
import dev.latchkey.document.Document;
import dev.latchkey.extract.ExtractionRules;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Part;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.internal.LruCache;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Strips the pages that one crawl writes of their sites' templates. When a site has nothing more to fetch it is reviewed: if its
 * templates have changed meanwhile, the pages that were indexed before are stripped again. Thread-safe.
 */
public final class Templates {
    private static final Logger LOG = LoggerFactory.getLogger(Templates.class);
    private static final int SITES_REMEMBERED = 2_000;

    /** Makes a change into the one that is written. */
    public interface Stripper {
        IndexChange.OfUrl strip(IndexChange.OfUrl change, UrlEntries entries);
    }

    private final DocumentWriter writer;
    private final CrawledPages pages;
    private final LruCache<String, SiteTemplate> byOrigin = new LruCache<>(SITES_REMEMBERED);

    public Templates(ExtractionRules rules, Frontier frontier, DocumentWriter writer) {
        this.writer = writer;
        this.pages = new CrawledPages(frontier, writer, rules);
    }

    /** To be called before the crawl makes a change. It may read a sample of the site's pages from the index. */
    public Stripper before(IndexChange.OfUrl change, long fencingToken) {
        boolean isOtherKind = change instanceof IndexChange.PutDocument put
                && !pages.mayHaveTemplate(put.document().original());
        if (isOtherKind || !change.url().isWeb() || !writer.keepsOriginals()) {
            return (unstripped, entries) -> unstripped;
        }
        Survey survey = siteAt(change.url().origin()).beforeChange(change.url(), fencingToken);
        return (unstripped, entries) -> unstripped instanceof IndexChange.PutDocument put
                ? new IndexChange.PutDocument(
                        put.source(), strip(put.document(), entries, survey), put.notes(), put.displaces())
                : unstripped;
    }

    /** Whether a site has changed, in a way that may bear on its templates, since its last review. */
    public boolean needsReview(String site) {
        return originsOf(site).flatMap(origin -> byOrigin.get(origin).stream()).anyMatch(SiteTemplate::needsReview);
    }

    /**
     * Reviews a site. None of its visits may be under way when this starts.
     *
     * @param gate runs each step that may write, unless the crawl is over
     */
    public void review(String site, Consumer<Runnable> gate) {
        originsOf(site)
                .forEach(origin -> byOrigin.get(origin).ifPresent(known -> {
                    long fencingToken = known.fencingToken();
                    known.review()
                            .ifPresent(survey -> pages.urlsOf(origin)
                                    .forEach(url -> gate.accept(() -> stripAgain(url, survey, fencingToken))));
                }));
    }

    private static Stream<String> originsOf(String site) {
        return Stream.of("http://" + site, "https://" + site);
    }

    private synchronized SiteTemplate siteAt(String origin) {
        SiteTemplate site = byOrigin.get(origin).orElseGet(() -> new SiteTemplate(origin, pages));
        byOrigin.put(origin, site);
        return site;
    }

    private void stripAgain(Url url, Survey survey, long fencingToken) {
        Optional<StoredDocument> stored = pages.stored(url);
        if (stored.isEmpty()) {
            return;
        }
        UrlEntries entries = writer.entriesOf(url);
        Document indexed = stored.get().indexed();
        Document original = stored.get().original();
        Template template = survey.templateOf(original, accessToLearnFrom(indexed, entries));
        if (template.strip(original).text().equals(indexed.text()) || mayUndoHookUnnoticed(original, entries)) {
            return;
        }
        try {
            // The hook is asked again, since what it took out of the text must not come back.
            if (writer.ingest().prepare(Source.CRAWL, Draft.of(original, false), () -> stored)
                    instanceof IndexChange.PutDocument put) {
                // Nothing was fetched, so the page keeps its time.
                Document hooked = put.document().indexed().toBuilder()
                        .indexed(indexed.indexed())
                        .build();
                StoredDocument next =
                        strip(new StoredDocument(hooked, put.document().original()), entries, survey);
                if (!next.indexed().text().equals(indexed.text()) && keepsReaders(indexed, next.indexed(), entries)) {
                    writer.rewritePage(
                            stored.get(),
                            new IndexChange.PutDocument(Source.CRAWL, next, put.notes(), Set.of()),
                            fencingToken);
                }
            }
        } catch (RuntimeException e) {
            StorageException.rethrowIfFatal(e);
            LOG.debug("{} keeps the text that it was indexed with", url, e);
        }
    }

    /** The hook may have acted on text that is now cut off, and a given ACL conceals the access that it chose. */
    private boolean mayUndoHookUnnoticed(Document original, UrlEntries entries) {
        return writer.ingest().hasHook() && (original.truncated() || hasGivenAcl(entries));
    }

    /** Only a visit may change who reads a page. The hook may answer otherwise now, as when the index has cut long metadata. */
    private static boolean keepsReaders(Document indexed, Document next, UrlEntries entries) {
        return next.licence().equals(indexed.licence())
                && (hasGivenAcl(entries) || next.access().equals(indexed.access()));
    }

    private static StoredDocument strip(StoredDocument page, UrlEntries entries, Survey survey) {
        Template template = survey.templateOf(page.original(), accessToLearnFrom(page.indexed(), entries));
        return new StoredDocument(template.strip(page.indexed()), page.original());
    }

    /** A given ACL has other readers than the page's own, so such a page learns only from public ones. */
    private static Access accessToLearnFrom(Document page, UrlEntries entries) {
        return hasGivenAcl(entries) ? Access.PUBLIC : page.access();
    }

    private static boolean hasGivenAcl(UrlEntries entries) {
        return Part.GIVEN_ACLS.stream().anyMatch(part -> entries.live(part).isPresent());
    }
}
