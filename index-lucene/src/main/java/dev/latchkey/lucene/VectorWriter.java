package dev.latchkey.lucene;

import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.ConcurrentMergeScheduler;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexNotFoundException;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MergePolicy;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Owns the Lucene writer of a {@link VectorFolder}. Its calls take turns, so nothing is put while erased URLs are purged. */
final class VectorWriter implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(LuceneIndex.class);
    private static final String MODEL_KEY = "latchkey.model";

    private final Directory directory;
    private PurgingMergePolicy mergePolicy = new PurgingMergePolicy();
    private ConcurrentMergeScheduler mergeScheduler = new ConcurrentMergeScheduler();
    private IndexWriter writer;

    /** Vectors can be made again, so damaged ones are dropped. */
    VectorWriter(Directory directory) throws IOException {
        this.directory = directory;
        if (isDamaged(directory)) {
            for (String file : directory.listAll()) {
                directory.deleteFile(file);
            }
        }
        this.writer = new IndexWriter(directory, configuration(mergePolicy, mergeScheduler));
    }

    static String modelOf(Map<String, String> commitData) {
        return commitData.getOrDefault(MODEL_KEY, "");
    }

    /** Drops the vectors of any other model. */
    synchronized void begin(String model) throws IOException {
        if (!DirectoryReader.indexExists(directory)
                || !modelOf(SegmentInfos.readLatestCommit(directory).getUserData())
                        .equals(model)) {
            Uninterrupted.runOnOwnThread(() -> {
                writer().deleteAll();
                writer().setLiveCommitData(Map.of(MODEL_KEY, model).entrySet());
                writer().commit();
            });
        }
    }

    /** Whether the URL still has a document is asked only now, when no purge can come between the answer and the write. */
    synchronized void replace(Url url, List<List<IndexableField>> passages, IOSupplier<Boolean> hasDocument)
            throws IOException {
        if (hasDocument.get()) {
            Uninterrupted.run(() -> writer().updateDocuments(new Term(Fields.URL, url.toString()), passages));
        }
    }

    synchronized void delete(Set<Long> versions) throws IOException {
        long[] values = versions.stream().mapToLong(Long::longValue).toArray();
        Uninterrupted.run(
                () -> writer().deleteDocuments(NumericDocValuesField.newSlowSetQuery(Fields.VERSION, values)));
    }

    synchronized void commit() throws IOException {
        if (writer().hasUncommittedChanges()) {
            Uninterrupted.runOnOwnThread(writer::commit);
        }
    }

    /** Deletes the vectors of the erased URLs, and rewrites the segments that hold them. The files go with their last reader. */
    synchronized void purge(RecordReader records) throws IOException {
        IndexWriter open = writer();
        ErasurePurge.forEachPageOfErased(
                records,
                erased -> open.deleteDocuments(erased.stream()
                        .map(url -> new Term(Fields.URL, url.toString()))
                        .toArray(Term[]::new)));
        new ErasurePurge(open, mergePolicy, mergeScheduler).run(() -> {
            try (DirectoryReader vectors = DirectoryReader.open(open)) {
                return ErasurePurge.segmentsWithErased(vectors, records);
            }
        });
        open.commit();
    }

    /** No commit comes between, and only a commit deletes the files of the last. */
    synchronized void copyTo(Directory target) throws IOException {
        if (DirectoryReader.indexExists(directory)) {
            Backup.copyVerified(
                    directory, SegmentInfos.readLatestCommit(directory).files(true), target);
        }
    }

    /** Merges that are under way are dropped rather than awaited. */
    @Override
    public synchronized void close() throws IOException {
        writer.rollback();
    }

    /** Lucene closes itself when the disk is full. What it had not committed is still in the backlog, so a new writer goes on. */
    private IndexWriter writer() throws IOException {
        if (!writer.isOpen() && writer.getTragicException() != null) {
            writer.rollback();
            mergePolicy = new PurgingMergePolicy();
            mergeScheduler = new ConcurrentMergeScheduler();
            writer = new IndexWriter(directory, configuration(mergePolicy, mergeScheduler));
        }
        return writer;
    }

    private static boolean isDamaged(Directory directory) throws IOException {
        try (DirectoryReader vectors = DirectoryReader.open(directory)) {
            for (LeafReaderContext leaf : vectors.leaves()) {
                leaf.reader().checkIntegrity();
            }
            return false;
        } catch (IndexNotFoundException e) {
            return false;
        } catch (IOException e) {
            if (!DamagedIndexException.isDamage(e)) {
                throw e;
            }
            LOG.warn("The vectors are damaged, so all passages will be embedded again: {}", e.toString());
            return true;
        }
    }

    private static IndexWriterConfig configuration(MergePolicy policy, ConcurrentMergeScheduler scheduler) {
        return new IndexWriterConfig()
                .setCodec(VectorFields.codec())
                .setMergePolicy(policy)
                .setMergeScheduler(scheduler)
                .setMaxFullFlushMergeWaitMillis(0)
                .setUseCompoundFile(false)
                .setCommitOnClose(false);
    }
}
