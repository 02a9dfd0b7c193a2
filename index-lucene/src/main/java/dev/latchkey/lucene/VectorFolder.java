package dev.latchkey.lucene;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.ReaderManager;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The vectors of an index's passages, in a Lucene index of their own. Graphs are slow to build and to merge, and this way no write of a
 * document or an ACL waits for one. The two are committed apart, and any two commits fit together: see {@link VectorJoin}.
 *
 * <p>It is opened when it is first needed, so an index without an embedder has none. Thread-safe.
 */
final class VectorFolder implements Closeable {
    /** A host may keep files of its own beside the index, so this is no name that it would choose. */
    static final String NAME = "latchkey-vectors";

    interface Read<T> {
        T from(DirectoryReader vectors) throws IOException;
    }

    private final Optional<Path> path;
    private final boolean readOnly;
    private @Nullable Directory directory;
    private @Nullable VectorWriter writer;
    private volatile @Nullable ReaderManager committed;
    private final Object joinLock = new Object();
    private @Nullable VectorJoin lastJoin;
    private boolean closed;

    /** Without a folder it is in memory. */
    VectorFolder(Optional<Path> parent, boolean readOnly) {
        this.path = parent.map(folder -> folder.resolve(NAME));
        this.readOnly = readOnly;
    }

    /** Creates it if need be. */
    synchronized VectorWriter writer() throws IOException {
        if (writer == null) {
            writer = new VectorWriter(directory());
        }
        return writer;
    }

    /** Empty if no embedder has ever been set up for this index. */
    synchronized Optional<VectorWriter> existingWriter() throws IOException {
        return exists() ? Optional.of(writer()) : Optional.empty();
    }

    /** Reads the latest commit; empty if that holds the vectors of another model, or there is none. */
    <T> Optional<T> read(String model, Read<T> read) throws IOException {
        ReaderManager readers = committed == null ? openReaders() : committed;
        if (readers == null) {
            return Optional.empty();
        }
        if (readOnly) {
            refresh();
        }
        DirectoryReader vectors = readers.acquire();
        try {
            return VectorWriter.modelOf(vectors.getIndexCommit().getUserData()).equals(model)
                    ? Optional.of(DamagedIndexException.guard(vectors, () -> read.from(vectors)))
                    : Optional.empty();
        } finally {
            readers.release(vectors);
        }
    }

    /** Shows the latest commit to the reads that start afterwards. */
    void refresh() throws IOException {
        ReaderManager readers = openReaders();
        if (readers != null) {
            Uninterrupted.run(readers::maybeRefreshBlocking);
        }
    }

    /** It takes time in proportion to both, so the last one is kept. */
    VectorJoin join(IndexReader records, IndexReader vectors) throws IOException {
        synchronized (joinLock) {
            if (lastJoin == null || !lastJoin.isOf(records, vectors)) {
                lastJoin = new VectorJoin(records, vectors);
            }
            return lastJoin;
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        IOUtils.close(committed, writer, directory);
    }

    private synchronized @Nullable ReaderManager openReaders() throws IOException {
        if (committed == null && exists() && DirectoryReader.indexExists(directory())) {
            committed = new ReaderManager(directory());
        }
        return committed;
    }

    private boolean exists() {
        return directory != null || path.filter(Files::isDirectory).isPresent();
    }

    private Directory directory() throws IOException {
        if (closed) {
            throw new IllegalStateException("The index is closed");
        }
        if (directory == null) {
            if (path.isPresent() && !readOnly) {
                UninterruptedDirectory.createPrivately(path.get());
            }
            directory = path.isPresent() ? new UninterruptedDirectory(path.get()) : new ByteBuffersDirectory();
        }
        return directory;
    }
}
