package dev.latchkey.lucene;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.SortedDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.ReaderManager;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;

/** Writes documents and ACL nodes. Thread-safe. */
final class RecordWriter implements Closeable {
    private static final long MEGABYTE = 1024 * 1024;
    private static final int MOST_BUFFER_MEGABYTES = 64;
    private static final int SHARE_OF_HEAP = 8;

    private final IndexWriter writer;
    private final AclNodes nodes;

    /** Sees uncommitted changes too, as of its last refresh. */
    private final ReaderManager latest;

    private final RecentSet<Url> changedSinceRefresh = new RecentSet<>();
    private final RecentSet<BytesRef> writtenNodes = new RecentSet<>();

    /** Plain writes share it. A write that depends on what the index holds has it alone. */
    private final ReadWriteLock lock = new ReentrantReadWriteLock();

    RecordWriter(Directory directory, Analyzer analyzer, AclNodes nodes) throws IOException {
        if (DirectoryReader.indexExists(directory)) {
            // Before Lucene opens it and tidies up, so that an index that is refused is left untouched.
            IndexLabel.read(directory, analyzer);
        }
        long buffer = Math.min(MOST_BUFFER_MEGABYTES, Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP / MEGABYTE);
        this.nodes = nodes;
        this.writer = new IndexWriter(
                directory,
                new IndexWriterConfig(analyzer)
                        .setRAMBufferSizeMB((double) buffer)
                        .setUseCompoundFile(false)
                        .setCommitOnClose(false));
        try {
            if (!DirectoryReader.indexExists(directory)) {
                writer.setLiveCommitData(
                        IndexLabel.create(analyzer).asCommitData().entrySet());
                writer.commit();
            }
            this.latest = new ReaderManager(writer);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(writer);
            throw e;
        }
    }

    void put(Document document) throws IOException {
        holding(lock.readLock(), () -> write(document));
    }

    void putAcl(Url url, Acl acl) throws IOException {
        holding(lock.writeLock(), () -> {
            Optional<Document> document = current(url);
            if (document.isPresent()) {
                write(document.get().toBuilder().access(acl).build());
            } else {
                write(url, Fields.LONE_ACCESS, acl, new ArrayList<>());
            }
        });
    }

    void remove(Url url) throws IOException {
        holding(lock.readLock(), () -> {
            changedSinceRefresh.add(url);
            writer.deleteDocuments(new Term(Fields.URL, url.toString()));
        });
    }

    void commit() throws IOException {
        writer.commit();
        // An old view would keep the files of merged segments on the disk.
        holding(lock.writeLock(), this::refresh);
    }

    /** Merges that are under way are dropped rather than awaited; the next writer takes them up. */
    @Override
    public void close() throws IOException {
        try (writer;
                latest) {
            if (writer.isOpen()) {
                writer.commit();
            }
        }
    }

    private void write(Document document) throws IOException {
        changedSinceRefresh.add(document.url());
        write(document.url(), Fields.ACCESS, document.access(), DocumentRecords.fieldsOf(document));
    }

    /** The node goes first, so that any commit that holds the record holds its node too. */
    private void write(Url url, String accessField, Access access, List<IndexableField> fields) throws IOException {
        BytesRef reference = nodes.referenceTo(access);
        if (access instanceof Acl acl && !writtenNodes.surelyContains(reference)) {
            writer.updateDocument(
                    new Term(Fields.NODE, reference),
                    List.of(
                            new StringField(Fields.NODE, reference, Store.NO),
                            new StoredField(Fields.NODE_ENTRIES, AclBytes.encode(acl))));
            writtenNodes.add(reference);
        }
        fields.add(new StringField(Fields.URL, url.toString(), Store.NO));
        fields.add(new SortedDocValuesField(accessField, reference));
        writer.updateDocument(new Term(Fields.URL, url.toString()), fields);
    }

    private Optional<Document> current(Url url) throws IOException {
        if (changedSinceRefresh.mayContain(url)) {
            refresh();
        }
        DirectoryReader reader = latest.acquire();
        try {
            return new RecordReader(reader, nodes).document(url);
        } finally {
            latest.release(reader);
        }
    }

    private void refresh() throws IOException {
        latest.maybeRefreshBlocking();
        changedSinceRefresh.clear();
    }

    private static void holding(Lock lock, Uninterrupted.Action action) throws IOException {
        lock.lock();
        try {
            Uninterrupted.run(action);
        } finally {
            lock.unlock();
        }
    }
}
