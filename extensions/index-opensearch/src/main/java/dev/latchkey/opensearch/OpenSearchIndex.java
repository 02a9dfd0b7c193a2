package dev.latchkey.opensearch;

import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.IndexStore;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.index.VectorStore;
import dev.latchkey.lucene.spi.words.Lexicons;
import dev.latchkey.lucene.spi.words.WordFilters;
import dev.latchkey.net.Network;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.TokenStream;

/**
 * An index on an OpenSearch cluster. Any number of processes may write and search it at once. Thread-safe.
 *
 * <p>Writes are buffered. A document that the server refuses for good is hidden and {@linkplain Builder#onRefusal reported}. Any other
 * write that it has not taken stays in the buffer, and every commit fails until it has been taken. Writes wait for a server that is
 * away or busy; searches do not.
 */
public final class OpenSearchIndex implements SearchIndex {
    private final Server server;
    private final String id;
    private final Retry retry;
    private final Epoch epoch;
    private final AclNodes nodes;
    private final FormatUpgrade upgrade;
    private final Lexicons lexicons;
    private final Sweeper sweeper;
    private final WriteBuffer buffer;
    private final FencedStore store;
    private final Views views;

    private final int maxUrlTests;
    private final AtomicBoolean closed = new AtomicBoolean();

    private OpenSearchIndex(Server server, Builder settings) throws IOException {
        IndexLabel label = IndexLabel.findOrCreate(server, settings.shards, settings.replicas, settings.vectorGraph);
        Records records = new Records(server);
        this.nodes = new AclNodes(records);
        this.server = server;
        this.id = label.id();
        this.lexicons = new Lexicons(settings.filters);
        this.retry = new Retry(settings.patience);
        this.epoch = new Epoch(server, records, label, settings.clock);
        this.upgrade = new FormatUpgrade(server, label);
        if (label.isClosedForUpgrade()) {
            retry.run(upgrade::runOnce);
        }
        retry.run(epoch::beginIfAbsent);
        this.sweeper = new Sweeper(epoch, settings.sweepInterval);
        this.buffer = new WriteBuffer(
                new BatchWriter(nodes, epoch, upgrade, lexicons, retry, new Refusals(settings.onRefusal), sweeper));
        this.store = new FencedStore(
                buffer, new LatestRecords(buffer, records, nodes, retry), nodes, lexicons, FencingToken.NONE);
        this.views = new Views(server, epoch, nodes, settings.timeout, settings.maxAcls);

        this.maxUrlTests = settings.maxUrlTests;
    }

    /**
     * Opens the index at a URL such as {@code http://127.0.0.1:9200/latchkey}, or creates it.
     *
     * @throws UncheckedIOException if the server cannot be reached, or the index is of a later format
     */
    public static OpenSearchIndex open(String url) {
        return builder().open(url);
    }

    /** Opens an index with settings other than the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public Optional<Path> folder() {
        return Optional.empty();
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public long commitNumber() throws IOException {
        return retry.call(epoch::commitNumber);
    }

    /** A document or parent for an erased URL is refused if this process erased it, and else dropped when its batch is sent. */
    @Override
    public void write(IndexChange change) throws IOException {
        if (change instanceof IndexChange.PutDocument put
                && put.document().indexed().licence().isPresent()) {
            throw new IllegalArgumentException("It has a licence, which this index cannot apply");
        }
        store.write(change);
    }

    @Override
    public Optional<StoredDocument> stored(Url url) throws IOException {
        return store.stored(url);
    }

    /**
     * Tokens below 10<sup>15</sup>, such as a row's version or a time in milliseconds, are remembered for good. From there up to the
     * {@linkplain #commitNumber() commit number}, a token is taken for a crawl state's, and a {@linkplain Builder#sweepEvery sweep} may
     * forget it. So give a time in milliseconds or nanoseconds, and not in microseconds as a crawl state does.
     */
    @Override
    public IndexStore at(long fencingToken) {
        return store.at(fencingToken);
    }

    @Override
    public void commit() throws IOException {
        store.commit();
    }

    @Override
    public Set<Url> commit(long number) throws IOException {
        return store.commit(number);
    }

    /** Asks the server to expunge what is deleted. The server may keep it for longer, and a refusal is only logged. */
    @Override
    public void purgeErased() {
        views.releaseLatest();
        new Purge(server).run();
    }

    /** Another model's vectors go as each document is embedded again, and a process that has that model stops embedding. */
    @Override
    public VectorStore vectors(String model, Predicate<String> wanted) throws IOException {
        VectorModel own = new VectorModel(server, epoch.records(), epoch.label().hasVectorGraph(), model);
        retry.run(upgrade::runOnce);
        retry.run(own::claim);
        return new OpenSearchVectorStore(own, epoch, views, nodes, wanted);
    }

    /** Always refuses, since the files are the cluster's. */
    @Override
    public void backUp(Path folder) {
        throw new UnsupportedOperationException(
                "An index on OpenSearch cannot be copied into a folder: take a snapshot with the cluster's own API");
    }

    @Override
    public IndexSnapshot snapshot() throws IOException {
        if (closed.get()) {
            throw new IllegalStateException("The index is closed");
        }
        return new OpenSearchSnapshot(
                views.acquire(), lexicons, maxUrlTests, epoch.label().hasVectorGraph());
    }

    /** Commits, waits for a sweep that it has begun, and ends its connections. */
    @Override
    public void close() throws IOException {
        if (!closed.getAndSet(true)) {
            try (server;
                    views;
                    sweeper) {
                buffer.close();
            }
        }
    }

    @Override
    public String toString() {
        return server.toString();
    }

    /** Sets up an index. */
    public static final class Builder {
        private int shards = 1;
        private int replicas = 1;
        private boolean vectorGraph;
        private Network network = Network.defaults();
        private Optional<Password> password = Optional.empty();
        private Duration patience = Duration.ofMinutes(2);
        private Duration timeout = Duration.ofSeconds(30);
        private int maxAcls = 100_000;
        private int maxUrlTests = 100_000;
        private WordFilters filters = WordFilters.NONE;

        private BiConsumer<Url, String> onRefusal = (url, cause) -> {};
        private Duration sweepInterval = Duration.ofDays(1);
        private Clock clock = Clock.systemUTC();

        private Builder() {}

        /** Sets the number of shards of an index that has to be created; one by default. */
        public Builder shards(int shards) {
            this.shards = atLeast(1, shards, "shards");
            return this;
        }

        /** Sets the number of further copies of each shard of an index that has to be created; one by default. */
        public Builder replicas(int replicas) {
            this.replicas = atLeast(0, replicas, "replicas");
            return this;
        }

        /**
         * Has an index that has to be created link its vectors in a graph, which is quicker to search among many documents. Without
         * one, a search compares all passages that its reader may see. It cannot be added later. On a cluster without the k-NN
         * plugin, {@link #open} throws {@code IllegalArgumentException}.
         */
        public Builder vectorGraph() {
            this.vectorGraph = true;
            return this;
        }

        /** Sets which authorities are trusted. The cluster is always reached directly, so a proxy is refused. */
        public Builder network(Network network) {
            if (network.proxy()
                    .filter(proxy -> proxy.type() != Proxy.Type.DIRECT)
                    .isPresent()) {
                throw new IllegalArgumentException(
                        "OpenSearch is not reached through a proxy: give a Network without one");
            }
            this.network = network;
            return this;
        }

        /** Logs in with Basic, which needs HTTPS unless the server is on loopback. */
        public Builder password(String user, Secret password) {
            this.password = Optional.of(Password.of(user, password));
            return this;
        }

        /** Sets how long a write or a commit tries again while the server is away or busy; two minutes by default. */
        public Builder patience(Duration patience) {
            if (patience.isNegative()) {
                throw new IllegalArgumentException("The patience must be zero or more, not " + patience);
            }
            this.patience = patience;
            return this;
        }

        /** Sets how long the server may be silent during one request; 30 seconds by default. */
        public Builder timeout(Duration timeout) {
            if (timeout.toMillis() < 1) {
                throw new IllegalArgumentException("The time-out must be at least a millisecond, not " + timeout);
            }
            this.timeout = timeout;
            return this;
        }

        /**
         * Sets how many different ACLs this process keeps ready for its searches; 100,000 by default. In an index with more, each
         * secure search lists those of its matches, which takes longer. It does not bound the memory of one search, which grows with
         * the ACLs among its matches that permit its reader.
         */
        public Builder mostAcls(int maxAcls) {
            this.maxAcls = atLeast(1, maxAcls, "ACLs");
            return this;
        }

        /**
         * Sets how many matches one step of a search may fetch to test their URLs here, as collections and rules besides ACLs
         * need; 100,000 by default. A search that needs more fails.
         */
        public Builder mostUrlTests(int maxUrlTests) {
            this.maxUrlTests = atLeast(1, maxUrlTests, "URL tests");
            return this;
        }

        /**
         * Sets who is told the URL of each document that the server refuses for good, and the cause. The document is hidden until it
         * is put again, and a warning is logged too. The listener runs on the thread that sends the batch, and must not use the index.
         */
        public Builder onRefusal(BiConsumer<Url, String> listener) {
            this.onRefusal = listener;
            return this;
        }

        /**
         * Sets how often a process that writes deletes the ACLs and fencing tokens that nothing needs; once a day by default. A write
         * that is held up for longer than this may be dropped, and every commit then fails until the index is opened again.
         */
        public Builder sweepEvery(Duration interval) {
            if (interval.compareTo(Duration.ofMillis(1)) < 0) {
                throw new IllegalArgumentException(
                        "The interval between sweeps must be at least a millisecond, not " + interval);
            }
            this.sweepInterval = interval;
            return this;
        }

        Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        /**
         * Has each word pass some token filters before it is stemmed, as {@link dev.latchkey.lucene.LuceneIndex.Builder#extendAnalysis}
         * describes. They run in this process, so every process that opens the index needs the same ones. Records that were written
         * under another name are outdated, and a search may miss each until it is derived again.
         *
         * @throws IllegalArgumentException if the name is blank or over 100 characters, or the filters fail on a trial word
         */
        public Builder extendAnalysis(String name, UnaryOperator<TokenStream> filters) {
            this.filters = this.filters.followedBy(name, filters);
            return this;
        }

        /** See {@link OpenSearchIndex#open}. */
        public OpenSearchIndex open(String url) {
            Address address = Address.parse(url);
            if (password.isPresent() && !address.keepsSecrets()) {
                throw new IllegalArgumentException(
                        "A password is not sent in clear text to " + address + ": use https://");
            }
            Server server = new Server(address, network, password, timeout);
            try {
                return new OpenSearchIndex(server, this);
            } catch (IOException e) {
                server.close();
                throw new UncheckedIOException("Cannot open the index at " + address + ": " + e.getMessage(), e);
            } catch (RuntimeException e) {
                server.close();
                throw e;
            }
        }

        private static int atLeast(int min, int number, String what) {
            if (number < min) {
                throw new IllegalArgumentException(
                        "The number of " + what + " must be at least " + min + ", not " + number);
            }
            return number;
        }
    }
}
