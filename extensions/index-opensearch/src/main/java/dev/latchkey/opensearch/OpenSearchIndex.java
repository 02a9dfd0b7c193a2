package dev.latchkey.opensearch;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSink;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.net.Network;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * An index on an OpenSearch cluster. Any number of processes may write and search it at once. Thread-safe.
 *
 * <p>Writes are buffered. One that the server has not taken stays in the buffer, and every commit fails until it has been
 * taken. Writes wait for a server that is away or busy; searches do not.
 */
public final class OpenSearchIndex implements SearchIndex {
    private final Server server;
    private final String id;
    private final AclNodes nodes;
    private final Words words = new Words();
    private final WriteBuffer buffer;
    private final StampedSink sink;
    private final Views views;
    private final int mostAcls;
    private final int mostUrlTests;
    private final AtomicBoolean closed = new AtomicBoolean();

    private OpenSearchIndex(Server server, Builder settings) throws IOException {
        Patience patience = new Patience(settings.patience);
        Records records = new Records(server);
        IndexLabel label = IndexLabel.findOrCreate(server, settings.shards, settings.replicas);
        Epoch epoch = new Epoch(server, records, label);
        patience.sitOut(epoch::beginIfAbsent);
        this.server = server;
        this.id = label.id();
        this.nodes = new AclNodes(records);
        this.buffer = new WriteBuffer(new BatchWriter(records, nodes, epoch, patience));
        this.sink = new StampedSink(buffer, new StoredDocuments(records, nodes, patience), nodes, words, Stamp.NONE);
        this.views = new Views(server, epoch, nodes, settings.timeout, settings.mostAcls);
        this.mostAcls = settings.mostAcls;
        this.mostUrlTests = settings.mostUrlTests;
    }

    /**
     * Opens the index at a URL such as {@code http://127.0.0.1:9200/latchkey}, or creates it.
     *
     * @throws UncheckedIOException if the server cannot be reached, or the index is of another format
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
    public void put(Document document) throws IOException {
        sink.put(document);
    }

    @Override
    public void remove(Url url) throws IOException {
        sink.remove(url);
    }

    @Override
    public Optional<Document> get(Url url) throws IOException {
        return sink.get(url);
    }

    @Override
    public void hide(Url url) throws IOException {
        sink.hide(url);
    }

    @Override
    public void putParent(Url url, Acl acl) throws IOException {
        sink.putParent(url, acl);
    }

    @Override
    public void putAcl(Url url, Acl acl) throws IOException {
        sink.putAcl(url, acl);
    }

    @Override
    public void removeAcl(Url url) throws IOException {
        sink.removeAcl(url);
    }

    @Override
    public void putGroup(Principal group, Set<Principal> members) throws IOException {
        sink.putGroup(group, members);
    }

    @Override
    public IndexSink at(long stamp) {
        return sink.at(stamp);
    }

    @Override
    public void commit() throws IOException {
        sink.commit();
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
        return new OpenSearchSnapshot(views.acquire(), words, mostAcls, mostUrlTests);
    }

    /** Commits, and ends its connections and threads. */
    @Override
    public void close() throws IOException {
        if (!closed.getAndSet(true)) {
            try (server;
                    views) {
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
        private Network network = Network.defaults();
        private Optional<Password> password = Optional.empty();
        private Duration patience = Duration.ofMinutes(2);
        private Duration timeout = Duration.ofSeconds(30);
        private int mostAcls = 100_000;
        private int mostUrlTests = 100_000;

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
         * Sets how many different ACLs the matches of a secure search may have, permitted or not; 100,000 by default. Each takes
         * memory while the search runs, and a search that meets more fails.
         */
        public Builder mostAcls(int mostAcls) {
            this.mostAcls = atLeast(1, mostAcls, "ACLs");
            return this;
        }

        /**
         * Sets how many matches one step of a search may fetch to test their URLs here, as collections and rules besides ACLs
         * need; 100,000 by default. A search that needs more fails.
         */
        public Builder mostUrlTests(int mostUrlTests) {
            this.mostUrlTests = atLeast(1, mostUrlTests, "URL tests");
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

        private static int atLeast(int least, int number, String what) {
            if (number < least) {
                throw new IllegalArgumentException(
                        "The number of " + what + " must be at least " + least + ", not " + number);
            }
            return number;
        }
    }
}
