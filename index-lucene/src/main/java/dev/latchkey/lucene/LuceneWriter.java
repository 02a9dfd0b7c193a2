package dev.latchkey.lucene;

import dev.latchkey.index.IndexChange;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.ConcurrentMergeScheduler;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexCommit;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.KeepOnlyLastCommitDeletionPolicy;
import org.apache.lucene.index.SnapshotDeletionPolicy;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;

/** Owns Lucene's writer: it hands each change to the class that applies it, and commits, purges and copies the files. Thread-safe. */
final class LuceneWriter implements Closeable {
    private static final long MEGABYTE = 1024 * 1024;
    private static final int MAX_BUFFER_MEGABYTES = 64;
    private static final int SHARE_OF_HEAP = 8;

    private final SnapshotDeletionPolicy commits = new SnapshotDeletionPolicy(new KeepOnlyLastCommitDeletionPolicy());
    private final PurgingMergePolicy mergePolicy = new PurgingMergePolicy();
    private final ConcurrentMergeScheduler mergeScheduler = new ConcurrentMergeScheduler();
    private final IndexWriter writer;
    private final NodeWriter nodes;
    private final LatestView latest;
    private final RecordWriter records;
    private final GroupWriter groups;

    /** A backup keeps old files alive, which a purge must be rid of, so the two take turns. Taken first. */
    private final Object filesLock = new Object();

    /** Commits take turns, so that none carries a number whose changes it has not flushed. Taken second. */
    private final Object commitLock = new Object();

    /** Changes and reads share it. Whatever needs them to stand still has it alone. Taken last. */
    private final ReadWriteLock changeLock = new ReentrantReadWriteLock();

    private IndexLabel label;
    private volatile boolean lastCommitFailed;

    LuceneWriter(Directory directory, FieldAnalyzer analyzer, AclNodes aclNodes) throws IOException {
        // Before Lucene opens the folder and tidies it up, so that an index that is refused is left untouched.
        if (IndexLabel.find(directory).isPresent()) {
            try (DirectoryReader existing = DirectoryReader.open(directory)) {
                DamagedIndexException.verifyWords(existing);
            }
        }
        this.writer = new IndexWriter(directory, configuration(analyzer));
        try {
            // Only now, under Lucene's lock, can no other writer change the label.
            this.label =
                    IndexLabel.find(directory).orElseGet(IndexLabel::create).writtenWith(analyzer);
            // A new index is committed before it takes a document, so segments without a commit always mean damage.
            relabel(label);
            writer.commit();
            this.latest = new LatestView(writer, aclNodes);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(writer);
            throw e;
        }
        this.nodes = new NodeWriter(writer, aclNodes);
        this.records = new RecordWriter(writer, analyzer, nodes, latest);
        this.groups = new GroupWriter(writer, latest);
    }

    void write(IndexChange change) throws IOException {
        holding(changeLock.readLock(), () -> {
            if (change instanceof IndexChange.OfUrl ofUrl) {
                records.write(ofUrl);
            } else if (change instanceof IndexChange.PutGroup put) {
                groups.put(put.group(), put.members());
            } else {
                groups.attribute(((IndexChange.AttributeGroup) change).group());
            }
            latest.refreshIfFull();
        });
    }

    Optional<StoredDocument> stored(Url url) throws IOException {
        changeLock.readLock().lock();
        try {
            return records.stored(url);
        } finally {
            changeLock.readLock().unlock();
        }
    }

    /** Commits, under this number if it is higher than the last. */
    void commit(long number) throws IOException {
        synchronized (commitLock) {
            try {
                reportingDamage(() -> {
                    sweepIfDue();
                    relabel(label.raisedTo(number));
                    writer.commit();
                });
                lastCommitFailed = false;
            } catch (IOException | RuntimeException e) {
                lastCommitFailed = true;
                throw e;
            }
            latest.refreshIfMerged();
        }
    }

    /** See {@link LuceneIndex#purgeErased()}. */
    void purgeErased() throws IOException {
        synchronized (filesLock) {
            reportingDamage(() -> new ErasurePurge(writer, mergePolicy, mergeScheduler)
                    .run(() -> latest.readFresh(fresh -> ErasurePurge.segmentsWithErased(fresh.reader(), fresh))));
            synchronized (commitLock) {
                commit(0);
                // Lucene deletes a file when its last view is released, so no thread may keep an old view.
                holding(changeLock.writeLock(), latest::refresh);
                writer.deleteUnusedFiles();
            }
        }
    }

    /** Copies the latest commit's files. */
    void copyTo(Directory target) throws IOException {
        synchronized (filesLock) {
            IndexCommit commit = commits.snapshot();
            try {
                Backup.copyVerified(writer.getDirectory(), commit.getFileNames(), target);
            } finally {
                commits.release(commit);
            }
        }
    }

    /** Merges that are under way are dropped rather than awaited; the next writer takes them up. */
    @Override
    public void close() throws IOException {
        try (writer;
                latest) {
            if (writer.isOpen()) {
                commit(0);
            } else if (!lastCommitFailed) {
                // Lucene closes itself when a flush or a merge fails, and a merge has no caller to tell.
                throw new IOException(
                        "The index could not be written, and what came after its last commit is lost",
                        writer.getTragicException());
            }
        }
    }

    /** Lucene counts new commit data as a change, so an equal label must not be set: an idle commit would write a file. */
    private void relabel(IndexLabel next) {
        Map<String, String> live = new HashMap<>();
        writer.getLiveCommitData().forEach(entry -> live.put(entry.getKey(), entry.getValue()));
        if (!live.equals(next.asCommitData())) {
            writer.setLiveCommitData(next.asCommitData().entrySet());
        }
        label = next;
    }

    private void sweepIfDue() throws IOException {
        if (nodes.isSweepDue() && writer.getFieldNames().contains(Fields.NODE)) {
            // Most of the flushing is done before changes are held up.
            latest.refresh();
            holding(changeLock.writeLock(), () -> latest.readFresh(nodes::sweep));
        }
    }

    private void holding(Lock lock, Uninterrupted.Action action) throws IOException {
        lock.lock();
        try {
            reportingDamage(() -> Uninterrupted.run(action));
        } finally {
            lock.unlock();
        }
    }

    /** A merge that meets a damaged file closes the writer, and later calls would say only that it is closed. */
    private void reportingDamage(Uninterrupted.Action action) throws IOException {
        try {
            action.run();
        } catch (IOException | IllegalStateException e) {
            Throwable fatal = writer.getTragicException();
            if (fatal != null && DamagedIndexException.isDamage(fatal)) {
                throw new DamagedIndexException(fatal);
            }
            throw e;
        }
    }

    private IndexWriterConfig configuration(Analyzer analyzer) {
        long buffer = Math.min(MAX_BUFFER_MEGABYTES, Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP / MEGABYTE);
        return new IndexWriterConfig(analyzer)
                .setRAMBufferSizeMB((double) buffer)
                .setIndexDeletionPolicy(commits)
                .setMergePolicy(mergePolicy)
                .setMergeScheduler(mergeScheduler)
                .setUseCompoundFile(false)
                .setCommitOnClose(false);
    }
}
