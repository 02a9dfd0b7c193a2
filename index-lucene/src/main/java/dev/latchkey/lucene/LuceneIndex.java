package dev.latchkey.lucene;

import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.index.VectorStore;
import dev.latchkey.lucene.spi.words.WordFilters;
import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IOFunction;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.ReaderManager;
import org.apache.lucene.index.Term;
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
    private final Term derivation;
    private final String id;
    private final Optional<LuceneWriter> writer;
    private final ReaderManager committed;
    private final VectorFolder vectors;
    private final AtomicReference<Optional<CommitAcls>> lastAcls = new AtomicReference<>(Optional.empty());

    private enum Mode {
        READ,
        WRITE,
        WRITE_WITH_SAME_ANALYZER
    }

    private LuceneIndex(Directory directory, Optional<Path> folder, Builder settings, Mode mode) throws IOException {
        own(directory);
        try {
            this.folder = folder;
            this.analyzer = own(new FieldAnalyzer(settings.analyzer, settings.filters));
            if (mode == Mode.WRITE_WITH_SAME_ANALYZER
                    && IndexLabel.find(directory).isPresent()) {
                labelOf(directory, analyzer);
            }
            this.writer = mode != Mode.READ
                    ? Optional.of(own(new LuceneWriter(directory, analyzer, nodes)))
                    : Optional.empty();
            this.derivation = IndexLabel.derivationOf(analyzer);
            this.id = labelOf(directory, analyzer).id();
            this.committed = own(new ReaderManager(directory));
            this.vectors = own(new VectorFolder(folder, mode == Mode.READ));
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(resources);
            throw e;
        }
    }

    /**
     * Opens the index in a folder, or creates it. A new folder is readable by this account alone. An index of an earlier format
     * is upgraded, after which earlier releases refuse it.
     *
     * @throws UncheckedIOException if another writer has it open, or it is damaged or of a later format
     */
    public static LuceneIndex open(Path folder) {
        return builder().open(folder);
    }

    /**
     * Opens an existing index for searching only, and changes none of its files. Another process may be writing to it, and its
     * commits are seen.
     *
     * @throws UncheckedIOException if there is none, or it is damaged, of a later format or written with another analyzer
     */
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
        return id;
    }

    @Override
    public Optional<Path> folder() {
        return folder;
    }

    @Override
    public boolean appliesLicences() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return writer.isEmpty();
    }

    @Override
    public void write(IndexChange change) throws IOException {
        writer().write(change);
    }

    @Override
    public Optional<StoredDocument> stored(Url url) throws IOException {
        return writer().stored(url);
    }

    /**
     * {@inheritDoc}
     *
     * @throws IOException if a file fails its checksum. No part of a backup that fails is left in the folder
     */
    @Override
    public void backUp(Path folder) throws IOException {
        if (existsIn(folder)) {
            throw new IOException(folder + " holds an index already");
        }
        UninterruptedDirectory.createPrivately(folder);
        Backup.make(folder.resolve(SUBFOLDER), writer(), vectors.existingWriter());
    }

    /** The vectors are kept in a folder of their own, beside that of the documents. */
    @Override
    public VectorStore vectors(String model, Predicate<String> wanted) throws IOException {
        checkWritable();
        return new LuceneVectorStore(this::readRecords, vectors, model, wanted);
    }

    @Override
    public void commit() throws IOException {
        commit(0);
    }

    @Override
    public Set<Url> commit(long number) throws IOException {
        Uninterrupted.runOnOwnThread(() -> {
            writer().commit(number);
            committed.maybeRefreshBlocking();
        });
        return Set.of();
    }

    @Override
    public long commitNumber() throws IOException {
        return readRecords(records ->
                IndexLabel.of(records.reader().getIndexCommit().getUserData()).commitNumber());
    }

    /**
     * Rewrites each segment that holds an earlier version of an erased URL, and commits. When it returns, no file of the index holds
     * the text, title, metadata or vectors of such a URL. It first waits for a backup and for merges that are under way.
     */
    @Override
    public void purgeErased() throws IOException {
        Uninterrupted.runOnOwnThread(() -> {
            writer().purgeErased();
            committed.maybeRefreshBlocking();
            purgeErasedVectors();
        });
    }

    @Override
    public IndexSnapshot snapshot() throws IOException {
        DirectoryReader reader = acquireLatestCommit();
        return new LuceneSnapshot(aclsOf(reader), vectors, analyzer, derivation, () -> committed.release(reader));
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

    private void purgeErasedVectors() throws IOException {
        Optional<VectorWriter> embedded = vectors.existingWriter();
        if (embedded.isPresent()) {
            readRecords(records -> {
                embedded.get().purge(records);
                return true;
            });
            vectors.refresh();
        }
    }

    private <T> T readRecords(IOFunction<RecordReader, T> read) throws IOException {
        DirectoryReader reader = acquireLatestCommit();
        try {
            return DamagedIndexException.guard(reader, () -> read.apply(new RecordReader(reader, nodes)));
        } finally {
            committed.release(reader);
        }
    }

    private static IndexLabel labelOf(Directory directory, FieldAnalyzer analyzer) throws IOException {
        IndexLabel label = IndexLabel.find(directory).orElseThrow(() -> new IOException("there is none"));
        if (!label.isWrittenWith(analyzer)) {
            throw new IOException(
                    "it was written with another analyzer. Open it with that one. To reindex it, have a program open it for writing");
        }
        return label;
    }

    /** The caller releases it. */
    private DirectoryReader acquireLatestCommit() throws IOException {
        try {
            if (isReadOnly()) {
                Uninterrupted.run(committed::maybeRefreshBlocking);
            }
            return committed.acquire();
        } catch (AlreadyClosedException e) {
            throw new IllegalStateException("The index is closed", e);
        }
    }

    private CommitAcls aclsOf(DirectoryReader reader) {
        RecordReader commit = new RecordReader(reader, nodes);
        return lastAcls.updateAndGet(
                        last -> last.map(acls -> acls.records().reader().equals(reader) ? acls : acls.carriedTo(commit))
                                .or(() -> Optional.of(new CommitAcls(commit))))
                .orElseThrow();
    }

    private LuceneWriter writer() {
        checkWritable();
        return writer.orElseThrow();
    }

    private void checkWritable() {
        if (isReadOnly()) {
            throw new IllegalStateException("The index was opened for searching only");
        }
    }

    private <T extends Closeable> T own(T resource) {
        resources.push(resource);
        return resource;
    }

    /** Sets up an index. */
    public static final class Builder {
        private Optional<Analyzer> analyzer = Optional.empty();
        private WordFilters filters = WordFilters.NONE;
        private Mode writing = Mode.WRITE;

        private Builder() {}

        /**
         * Replaces the default analyzer, which reads each document in its own language. If an
         * index is opened for writing with another analyzer than before, its records are {@linkplain RecordFilter.Fixed#OUTDATED
         * outdated}, and a search may miss each until it is derived again. The analyzer stays the caller's.
         *
         * @throws IllegalStateException if the default analysis has been {@linkplain #extendAnalysis extended}
         */
        public Builder analyzer(Analyzer analyzer) {
            if (!filters.isEmpty()) {
                throw bothReplacedAndExtended();
            }
            this.analyzer = Optional.of(analyzer);
            return this;
        }

        /**
         * Has each word pass some token filters before it is stemmed: in documents, queries and snippets, and in every language. A
         * further call adds its filters after these.
         *
         * <p>The filters get one word at a time, in lower case, with its accents and without a final {@code 's}. They may replace it,
         * mark it as a keyword so that it is not stemmed, or add words by which its document is found too. A word that they drop, or
         * on which they throw, is read as without them.
         *
         * @param name stands for what the filters do, so change it whenever they or their word lists change. Another name counts as
         *     {@linkplain #analyzer another analyzer}
         * @param filters wraps a stream in new filters. Any thread that writes or searches may call it. What they make of a word is
         *     cached, and so must depend on that word alone
         * @throws IllegalArgumentException if the name is blank or over 100 characters, or the filters fail on a trial word
         * @throws IllegalStateException if an {@link #analyzer} has been set
         */
        public Builder extendAnalysis(String name, UnaryOperator<TokenStream> filters) {
            if (analyzer.isPresent()) {
                throw bothReplacedAndExtended();
            }
            this.filters = this.filters.followedBy(name, filters);
            return this;
        }

        /** Has {@link #open} refuse an index that was written with another analyzer, where it would otherwise reindex it. */
        public Builder refuseOtherAnalyzer() {
            this.writing = Mode.WRITE_WITH_SAME_ANALYZER;
            return this;
        }

        /** See {@link LuceneIndex#open}. */
        public LuceneIndex open(Path folder) {
            return opening("in " + folder, () -> {
                UninterruptedDirectory.createPrivately(folder.resolve(SUBFOLDER));
                return new LuceneIndex(
                        new UninterruptedDirectory(folder.resolve(SUBFOLDER)), Optional.of(folder), this, writing);
            });
        }

        /** See {@link LuceneIndex#openReadOnly}. */
        public LuceneIndex openReadOnly(Path folder) {
            return opening("in " + folder, () -> {
                if (!existsIn(folder)) {
                    throw new IOException("there is none, or this account may not read it");
                }
                return new LuceneIndex(
                        new UninterruptedDirectory(folder.resolve(SUBFOLDER)), Optional.of(folder), this, Mode.READ);
            });
        }

        /** See {@link LuceneIndex#inMemory}. */
        public LuceneIndex inMemory() {
            return opening(
                    "in memory", () -> new LuceneIndex(new ByteBuffersDirectory(), Optional.empty(), this, Mode.WRITE));
        }

        private static IllegalStateException bothReplacedAndExtended() {
            return new IllegalStateException(
                    "analyzer(...) replaces the default analysis that extendAnalysis(...) extends:"
                            + " put the filters into your analyzer, or leave the analyzer out");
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
                return "another writer has it open, such as a crawl or a server. Stop that, or wait until it ends."
                        + " A program can search beside it with LuceneIndex.openReadOnly";
            }
            if (failure instanceof FileAlreadyExistsException) {
                return "that is a file, not a folder";
            }
            if (DamagedIndexException.isDamage(failure)) {
                return inWords(new DamagedIndexException(failure));
            }
            boolean isOwnMessage = failure.getClass() == IOException.class || failure instanceof DamagedIndexException;
            return isOwnMessage ? String.valueOf(failure.getMessage()) : failure.toString();
        }
    }
}
