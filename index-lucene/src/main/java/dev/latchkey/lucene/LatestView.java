package dev.latchkey.lucene;

import dev.latchkey.index.UrlRecord;
import dev.latchkey.spi.UrlRecordCodec;
import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.ReaderManager;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.util.BytesRef;

/**
 * Lets the writer read what it has written and not yet committed. Refreshing a view flushes a segment, so this keeps the records
 * that the view lacks, and refreshes only to read content or a group that has changed. No two threads may use one URL at once.
 */
final class LatestView implements Closeable {
    private static final long MAX_PENDING_BYTES =
            Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 16);
    private static final int OVERHEAD_BYTES = 200;

    interface Lookup<T> {
        T in(RecordReader records) throws IOException;
    }

    private final AclNodes nodes;
    private final ReaderManager views;
    private final UrlFilters filters = new UrlFilters();
    private final AtomicLong changes = new AtomicLong();
    private final AtomicBoolean makingRoom = new AtomicBoolean();

    private final AtomicLong pendingBytes = new AtomicLong();

    // What the view may be wrong about, each with the number of its last change.
    private final Map<Url, PendingRecord> pendingRecords = new ConcurrentHashMap<>();
    private final Map<Url, Long> pendingContent = new ConcurrentHashMap<>();
    private final Map<String, Long> pendingGroups = new ConcurrentHashMap<>();

    private record PendingRecord(long change, BytesRef encoded) {}

    LatestView(IndexWriter writer, AclNodes nodes) throws IOException {
        this.nodes = nodes;
        this.views = new ReaderManager(writer);
    }

    /** To be called after the writer has taken the change, as are the next two. */
    void recordChanged(Url url, byte[] encoded) {
        pendingRecords.put(url, new PendingRecord(changes.incrementAndGet(), new BytesRef(encoded)));
        pendingBytes.addAndGet(OVERHEAD_BYTES + url.toString().length() + encoded.length);
    }

    void contentChanged(Url url) {
        pendingContent.put(url, changes.incrementAndGet());
    }

    void groupAttributed(String key) {
        pendingGroups.put(key, changes.incrementAndGet());
        pendingBytes.addAndGet(OVERHEAD_BYTES + key.length());
    }

    boolean isPending(Url url) {
        return pendingRecords.containsKey(url);
    }

    UrlRecord record(Url url) throws IOException {
        PendingRecord pending = pendingRecords.get(url);
        return pending == null
                ? read(records -> records.recordAt(url, filters.find(records.reader(), url)))
                : UrlRecordCodec.decode(pending.encoded().bytes);
    }

    /** For a URL whose {@link #record} holds a document. */
    StoredContent content(Url url) throws IOException {
        Lookup<StoredContent> lookup = records -> records.content(url);
        return pendingContent.containsKey(url) ? readFresh(lookup) : read(lookup);
    }

    /** Reads from a view that shows the group with this key as it was {@linkplain #groupAttributed attributed}. */
    <T> T readGroup(String key, Lookup<T> lookup) throws IOException {
        return pendingGroups.containsKey(key) ? readFresh(lookup) : read(lookup);
    }

    /** Reads from the view as it is, which may lack changes. */
    <T> T read(Lookup<T> lookup) throws IOException {
        DirectoryReader reader = views.acquire();
        try {
            return DamagedIndexException.guard(reader, () -> lookup.in(new RecordReader(reader, nodes)));
        } finally {
            views.release(reader);
        }
    }

    <T> T readFresh(Lookup<T> lookup) throws IOException {
        refresh();
        return read(lookup);
    }

    void refresh() throws IOException {
        long seen = changes.get();
        pendingBytes.set(0);
        Uninterrupted.runOnOwnThread(views::maybeRefreshBlocking);
        // Only now that it has worked. Lucene's LiveFieldValues would forget after a failure too.
        pendingRecords.values().removeIf(pending -> pending.change() <= seen);
        pendingContent.values().removeIf(change -> change <= seen);
        pendingGroups.values().removeIf(change -> change <= seen);
    }

    /** Bounds the memory that pending changes take. Other threads write on while one refreshes. */
    void refreshIfFull() throws IOException {
        if (pendingBytes.get() > MAX_PENDING_BYTES && makingRoom.compareAndSet(false, true)) {
            try {
                refresh();
            } finally {
                makingRoom.set(false);
            }
        }
    }

    /** An old view would keep the files of merged segments on the disk. Without those, a refresh would only flush a sliver. */
    void refreshIfMerged() throws IOException {
        if (read(records -> holdsMergedSegments(records.reader()))) {
            refresh();
        }
    }

    @Override
    public void close() throws IOException {
        views.close();
    }

    private static boolean holdsMergedSegments(DirectoryReader view) throws IOException {
        if (view.leaves().isEmpty()) {
            return false;
        }
        Set<String> committed = SegmentInfos.readLatestCommit(view.directory()).asList().stream()
                .map(segment -> segment.info.name)
                .collect(Collectors.toSet());
        return view.leaves().stream()
                .anyMatch(leaf -> !committed.contains(((SegmentReader) leaf.reader()).getSegmentName()));
    }
}
