package dev.latchkey.crawl;

import dev.latchkey.crawl.internal.maintenance.RecordPages;
import dev.latchkey.crawl.internal.write.DocumentWriter;
import dev.latchkey.crawl.internal.write.HostChanges;
import dev.latchkey.document.Document;
import dev.latchkey.extract.ScanCache;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.query.Query;
import dev.latchkey.source.Source;
import dev.latchkey.state.CrawlState;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import org.apache.commons.io.function.IOFunction;

/**
 * Lists the documents of an index whoever may read them, and erases them for good. For administrators only. Thread-safe.
 *
 * <p>An erased URL stays out of the index, whichever source sends it, until it is {@linkplain #allow allowed} again. When a call to
 * erase returns, the URL's text is in no file of a Lucene folder, the crawl state's included. That takes about as long as rewriting
 * the folder, so erase many URLs with one call.
 */
public final class Catalog {
    /** The most entries that one call lists. */
    public static final int PAGE_SIZE = 100;

    private final SearchIndex index;
    private final Optional<CrawlState> state;
    private final DocumentWriter writer;
    private final ScanCache scans;
    private final InstantSource clock;

    Catalog(
            SearchIndex index,
            Optional<CrawlState> state,
            DocumentWriter writer,
            ScanCache scans,
            InstantSource clock) {
        this.index = index;
        this.state = state;
        this.writer = writer;
        this.scans = scans;
        this.clock = clock;
    }

    /**
     * A page of the documents that match a query, in the order of their URLs.
     *
     * @param after the last URL of the page before; an empty text for the first page
     */
    public List<CatalogEntry> list(Query query, String after) {
        return list(new RecordFilter.Matching(query), after);
    }

    /** The same for the documents of a source. */
    public List<CatalogEntry> list(Source source, String after) {
        return list(new RecordFilter.OwnedBy(source), after);
    }

    /** The same for the URLs that are erased. */
    public List<String> erased(String after) {
        return read(snapshot -> snapshot.records(RecordFilter.Fixed.ERASED, after, PAGE_SIZE).stream()
                .map(record -> record.getKey().toString())
                .toList());
    }

    /** What the index holds at a URL besides a document's content, such as an erasure or a given ACL. */
    public UrlRecord recordAt(Url url) {
        return read(snapshot -> snapshot.recordAt(url));
    }

    /** The URL under which a crawl knows a page: without tracking parameters or a session id, and on the host that stands for its duplicates. */
    public Url crawledSpellingOf(Url url) {
        return writer.canonical(url);
    }

    /** Erases URLs, and returns how many of them had a document. One that had none stays out all the same. */
    public long erase(Collection<String> urls) {
        List<Url> parsed = urls.stream().map(Url::of).distinct().toList();
        parsed.forEach(writer.ingest()::checkLength);
        return erase(changes -> {
            List<Url> spellings = parsed.stream()
                    .flatMap(url -> changes.spellingsOf(url).stream())
                    .distinct()
                    .toList();
            long documents = spellings.stream()
                    .filter(url -> writer.stored(url).isPresent())
                    .count();
            spellings.forEach(changes::erase);
            return documents;
        });
    }

    /**
     * Erases the documents that {@link #list(Query, String)} lists, and returns how many those were.
     *
     * @throws IllegalArgumentException if the query is blank
     */
    public long erase(Query query) {
        if (query.equals(Query.parse("")) || query.equals(Query.allOf())) {
            throw new IllegalArgumentException("A query to erase by must ask for something");
        }
        return erase(new RecordFilter.Matching(query));
    }

    /** Erases the documents that {@link #list(Source, String)} lists, and returns how many those were. The source may go on to give documents at other URLs. */
    public long erase(Source source) {
        return erase(new RecordFilter.OwnedBy(source));
    }

    /** Lets erased URLs in again. Each returns when its source next sends it; a crawled page is due at once. */
    public void allow(Collection<String> urls) {
        try (HostChanges changes = new HostChanges(writer, clock)) {
            urls.forEach(url -> changes.allow(Url.of(url)));
        }
    }

    private List<CatalogEntry> list(RecordFilter filter, String after) {
        return read(snapshot -> {
            List<CatalogEntry> entries = new ArrayList<>();
            for (Map.Entry<Url, UrlRecord> record : snapshot.records(filter, after, PAGE_SIZE)) {
                entries.add(new CatalogEntry(
                        record.getKey().toString(),
                        snapshot.document(record.getKey()).map(Document::title).orElse(""),
                        record.getValue().owner().orElse(Source.HOST)));
            }
            return entries;
        });
    }

    /** It commits first, so that what has been written but not yet shown is erased too. */
    private long erase(RecordFilter filter) {
        return erase(changes -> {
            writer.commit();
            AtomicLong erased = new AtomicLong();
            RecordPages.forEach(index, filter, writer.gate(), page -> {
                page.forEach(record -> changes.erase(record.getKey()));
                erased.addAndGet(page.size());
            });
            return erased.get();
        });
    }

    private long erase(ToLongFunction<HostChanges> erase) {
        return HostChanges.unwrapping(() -> {
            long documents;
            try (HostChanges changes = new HostChanges(writer, clock)) {
                documents = erase.applyAsLong(changes);
            }
            writer.gate().run(() -> {
                index.purgeErased();
                if (state.isPresent()) {
                    state.get().purge();
                }
            });
            purgeScans();
            return documents;
        });
    }

    private void purgeScans() {
        try {
            scans.purge(url -> writer.stored(url).isPresent());
        } catch (IOException e) {
            throw new UncheckedIOException("The text of erased scans cannot be deleted: " + e.getMessage(), e);
        }
    }

    private <T> T read(IOFunction<IndexSnapshot, T> read) {
        try (IndexSnapshot snapshot = index.snapshot()) {
            return read.apply(snapshot);
        } catch (IOException e) {
            throw new UncheckedIOException("The index cannot be read: " + e.getMessage(), e);
        }
    }
}
