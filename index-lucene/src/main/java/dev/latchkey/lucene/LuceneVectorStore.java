package dev.latchkey.lucene;

import dev.latchkey.index.Embedding;
import dev.latchkey.index.VectorStore;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOFunction;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Tells what a {@link VectorFolder} lacks of an index's documents, and fills it. */
final class LuceneVectorStore implements VectorStore {
    /** Reads the latest commit of the records. */
    interface Records {
        <T> T read(IOFunction<RecordReader, T> read) throws IOException;
    }

    private interface BacklogVisitor {
        /** False to stop. */
        boolean visit(SortedDocValues urls, int doc) throws IOException;
    }

    private final Records records;
    private final VectorFolder folder;
    private final VectorWriter writer;
    private final String model;
    private final Predicate<String> wanted;

    /** Documents that are not wanted never leave the unembedded ones, so each segment's URLs are tested once. */
    private final Map<IndexReader.CacheKey, FixedBitSet> wantedBySegment =
            Collections.synchronizedMap(new WeakHashMap<>());

    private @Nullable VectorJoin swept;

    LuceneVectorStore(Records records, VectorFolder folder, String model, Predicate<String> wanted) throws IOException {
        this.records = records;
        this.folder = folder;
        this.writer = folder.writer();
        this.model = model;
        this.wanted = wanted;
        writer.begin(model);
        folder.refresh();
    }

    @Override
    public long backlogSize() throws IOException {
        AtomicLong size = new AtomicLong();
        visitBacklog((urls, doc) -> {
            size.incrementAndGet();
            return true;
        });
        return size.get();
    }

    @Override
    public List<Url> backlog(Set<Url> except, int limit) throws IOException {
        List<Url> backlog = new ArrayList<>();
        visitBacklog((urls, doc) -> {
            Url url = Url.of(DocumentFilter.text(urls, doc));
            if (!except.contains(url)) {
                backlog.add(url);
            }
            return backlog.size() < limit;
        });
        return backlog;
    }

    @Override
    public Optional<Text> read(Url url) throws IOException {
        return records.read(latest -> {
            OptionalLong version = latest.versionOf(url);
            return version.isEmpty()
                    ? Optional.empty()
                    : latest.document(url).map(document -> new Text(document, Long.toString(version.getAsLong())));
        });
    }

    @Override
    public Map<String, Embedding> find(Set<String> keys) throws IOException {
        return readVectors(vectors -> {
            Map<String, Embedding> found = new HashMap<>();
            for (String key : keys) {
                Optional<Location> passage = Location.find(vectors, new Term(VectorFields.KEY, key));
                if (passage.isPresent()) {
                    found.put(
                            key,
                            new Embedding(
                                    model, VectorFields.vectorAt(passage.get()).orElseThrow()));
                }
            }
            return found;
        });
    }

    @Override
    public void put(Text text, List<Entry> passages) throws IOException {
        replace(text.document().url(), Long.parseLong(text.version()), passages);
    }

    /** They are stored under a version that no document has. */
    @Override
    public void putUnfinished(Text text, List<Entry> passages) throws IOException {
        replace(text.document().url(), ~Long.parseLong(text.version()), passages);
    }

    @Override
    public void commit() throws IOException {
        writer.commit();
        folder.refresh();
    }

    /** The vectors of a changed text stay while it waits, since most of its passages have not changed. */
    @Override
    public void sweep() throws IOException {
        swept = readJoin(join -> {
            Set<Long> unused = join.equals(swept) ? Set.of() : unusedVersionsIn(join);
            if (!unused.isEmpty()) {
                writer.delete(unused);
                commit();
            }
            return join;
        });
    }

    private Set<Long> unusedVersionsIn(VectorJoin join) throws IOException {
        Set<Long> unused = join.orphans();
        visitBacklog(join, (urls, doc) -> {
            Optional<Location> earlier =
                    Location.find(join.vectors(), new Term(Fields.URL, DocumentFilter.text(urls, doc)));
            if (earlier.isPresent()) {
                unused.remove(earlier.get().numericValue(Fields.VERSION).orElseThrow());
            }
            return !unused.isEmpty();
        });
        return unused;
    }

    private void replace(Url url, long version, List<Entry> passages) throws IOException {
        writer.replace(
                url,
                VectorFields.of(url, version, passages),
                () -> records.read(latest -> latest.versionOf(url).isPresent()));
    }

    private void visitBacklog(BacklogVisitor visitor) throws IOException {
        readJoin(join -> visitBacklog(join, visitor));
    }

    /** Returns whether it has visited all. */
    private boolean visitBacklog(VectorJoin join, BacklogVisitor visitor) throws IOException {
        DocIdSetIterator unembedded = new BitSetIterator(join.unembedded(), 0);
        unembedded.nextDoc();
        for (LeafReaderContext leaf : join.records().leaves()) {
            SortedDocValues urls = DocValues.getSorted(leaf.reader(), Fields.URL);
            int end = leaf.docBase + leaf.reader().maxDoc();
            Bits isWanted = unembedded.docID() < end ? wantedIn(leaf.reader()) : new Bits.MatchNoBits(0);
            for (int doc = unembedded.docID(); doc < end; doc = unembedded.nextDoc()) {
                if (isWanted.get(doc - leaf.docBase) && !visitor.visit(urls, doc - leaf.docBase)) {
                    return false;
                }
            }
        }
        return true;
    }

    private Bits wantedIn(LeafReader segment) throws IOException {
        FixedBitSet known = wantedBySegment.get(segment.getCoreCacheHelper().getKey());
        if (known != null) {
            return known;
        }
        FixedBitSet documents = new FixedBitSet(segment.maxDoc());
        SortedDocValues urls = DocValues.getSorted(segment, Fields.URL);
        while (urls.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            if (wanted.test(urls.lookupOrd(urls.ordValue()).utf8ToString())) {
                documents.set(urls.docID());
            }
        }
        wantedBySegment.put(segment.getCoreCacheHelper().getKey(), documents);
        return documents;
    }

    private <T> T readJoin(IOFunction<VectorJoin, T> read) throws IOException {
        return records.read(latest -> readVectors(vectors -> read.apply(folder.join(latest.reader(), vectors))));
    }

    private <T> T readVectors(VectorFolder.Read<T> read) throws IOException {
        return folder.read(model, read).orElseThrow(() -> new IOException("The vectors now belong to another model"));
    }
}
