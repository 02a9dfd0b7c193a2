package dev.latchkey.lucene;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.ReaderManager;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.LockObtainFailedException;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;

/** An index in a folder or in memory. Both run the same code. Thread-safe; searches see the latest commit. */
public final class LuceneIndex implements SearchIndex {
    private static final String SUBFOLDER = "index";

    private final Deque<Closeable> resources = new ArrayDeque<>();
    private final AclNodes nodes = new AclNodes();
    private final Optional<Path> folder;
    private final FieldAnalyzer analyzer;
    private final IndexLabel label;
    private final Optional<RecordWriter> writer;
    private final ReaderManager committed;
    private final AtomicReference<Optional<CommitAcls>> lastAcls = new AtomicReference<>(Optional.empty());

    private LuceneIndex(Directory directory, Optional<Path> folder, Optional<Analyzer> custom, boolean writable)
            throws IOException {
        own(directory);
        try {
            this.folder = folder;
            this.analyzer = own(new FieldAnalyzer(custom));
            this.writer = writable ? Optional.of(own(new RecordWriter(directory, analyzer, nodes))) : Optional.empty();
            this.label = IndexLabel.read(directory, analyzer);
            this.committed = own(new ReaderManager(directory));
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(resources);
            throw e;
        }
    }

    /**
     * Opens the index in a folder, or creates it. A new folder is readable by this account alone.
     *
     * @throws UncheckedIOException if another writer has it open, or it is of another format or analyzer
     */
    public static LuceneIndex open(Path folder) {
        return builder().open(folder);
    }

    /** Opens an existing index for searching only. Another process may be writing to it, and its commits are seen. */
    public static LuceneIndex openReadOnly(Path folder) {
        return builder().openReadOnly(folder);
    }

    /** An empty index that lasts until it is closed. */
    public static LuceneIndex inMemory() {
        return builder().inMemory();
    }

    /** Opens an index with settings other than the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Whether a folder holds an index. */
    public static boolean existsIn(Path folder) {
        return Files.isDirectory(folder.resolve(SUBFOLDER));
    }

    @Override
    public String id() {
        return label.id();
    }

    @Override
    public Optional<Path> folder() {
        return folder;
    }

    @Override
    public void put(Document document) throws IOException {
        writer().put(document);
    }

    @Override
    public void putAcl(Url url, Acl acl) throws IOException {
        writer().putAcl(url, acl);
    }

    @Override
    public void putParent(Url url, Acl acl) throws IOException {
        writer().putParent(url, acl);
    }

    @Override
    public void remove(Url url) throws IOException {
        writer().remove(url);
    }

    @Override
    public Optional<Document> get(Url url) throws IOException {
        return writer().get(url);
    }

    @Override
    public void backUp(Path folder) throws IOException {
        if (existsIn(folder)) {
            throw new IOException(folder + " holds an index already");
        }
        Builder.createPrivately(folder);
        // Half a copy under the index's own name would open as an empty index.
        Path unfinished = Files.createTempDirectory(folder, "unfinished");
        try {
            try (Directory target = new UninterruptedDirectory(unfinished)) {
                Uninterrupted.runOnOwnThread(() -> writer().copyTo(target));
            }
            Files.move(unfinished, folder.resolve(SUBFOLDER), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            IOUtils.rm(unfinished);
        }
    }

    @Override
    public void hide(Url url) throws IOException {
        writer().hide(url);
    }

    @Override
    public void removeAcl(Url url) throws IOException {
        writer().removeAcl(url);
    }

    @Override
    public void putGroup(Principal group, Set<Principal> members) throws IOException {
        writer().putGroup(group, members);
    }

    @Override
    public void commit() throws IOException {
        Uninterrupted.runOnOwnThread(() -> {
            writer().commit();
            committed.maybeRefreshBlocking();
        });
    }

    @Override
    public IndexSnapshot snapshot() throws IOException {
        try {
            if (writer.isEmpty()) {
                Uninterrupted.run(committed::maybeRefreshBlocking);
            }
            DirectoryReader reader = committed.acquire();
            return new LuceneSnapshot(aclsOf(reader), analyzer, () -> committed.release(reader));
        } catch (AlreadyClosedException e) {
            throw new IllegalStateException("The index is closed", e);
        }
    }

    /** Commits, and releases the folder. */
    @Override
    public synchronized void close() throws IOException {
        try {
            Uninterrupted.runOnOwnThread(() -> IOUtils.close(resources));
        } finally {
            resources.clear();
        }
    }

    private CommitAcls aclsOf(DirectoryReader reader) {
        return lastAcls.updateAndGet(last -> last.filter(
                                acls -> acls.records().reader().equals(reader))
                        .or(() -> Optional.of(new CommitAcls(new RecordReader(reader, nodes)))))
                .orElseThrow();
    }

    private RecordWriter writer() {
        return writer.orElseThrow(() -> new IllegalStateException("The index was opened for searching only"));
    }

    private <T extends Closeable> T own(T resource) {
        resources.push(resource);
        return resource;
    }

    /** Sets up an index. */
    public static final class Builder {
        private Optional<Analyzer> analyzer = Optional.empty();

        private Builder() {}

        /**
         * Replaces the default analyzer, which stems English, folds accents and reads CJK character by character. An
         * index must always be opened with the analyzer that it was created with. The analyzer stays the caller's.
         */
        public Builder analyzer(Analyzer analyzer) {
            this.analyzer = Optional.of(analyzer);
            return this;
        }

        /** See {@link LuceneIndex#open}. */
        public LuceneIndex open(Path folder) {
            return opening("in " + folder, () -> {
                createPrivately(folder.resolve(SUBFOLDER));
                return new LuceneIndex(
                        new UninterruptedDirectory(folder.resolve(SUBFOLDER)), Optional.of(folder), analyzer, true);
            });
        }

        /** See {@link LuceneIndex#openReadOnly}. */
        public LuceneIndex openReadOnly(Path folder) {
            return opening("in " + folder, () -> {
                if (!existsIn(folder)) {
                    throw new IOException("there is none, or this account may not read it");
                }
                return new LuceneIndex(
                        new UninterruptedDirectory(folder.resolve(SUBFOLDER)), Optional.empty(), analyzer, false);
            });
        }

        /** See {@link LuceneIndex#inMemory}. */
        public LuceneIndex inMemory() {
            return opening(
                    "in memory", () -> new LuceneIndex(new ByteBuffersDirectory(), Optional.empty(), analyzer, true));
        }

        private static LuceneIndex opening(String where, IOSupplier<LuceneIndex> open) {
            try {
                return open.get();
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot open the index " + where + ": " + inWords(e), e);
            }
        }

        private static String inWords(IOException failure) {
            if (failure instanceof LockObtainFailedException) {
                return "another writer has it open. To search beside it, use LuceneIndex.openReadOnly";
            }
            if (failure instanceof FileAlreadyExistsException) {
                return "that is a file, not a folder";
            }
            return failure.getClass() == IOException.class ? String.valueOf(failure.getMessage()) : failure.toString();
        }

        /** The index holds the text of secure documents, so other accounts on the machine are kept out. */
        private static void createPrivately(Path folder) throws IOException {
            if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            }
        }
    }
}
