package dev.latchkey.search;

import dev.latchkey.access.Identity;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.internal.OwnThreads;
import dev.latchkey.search.SearchRequest.Content;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.Semaphore;

/** Opens the index's latest commit for one read by one person, and owns the threads on which rules and resolvers are called. */
final class Snapshots implements AutoCloseable {
    private static final int MAX_CONCURRENT_CALLS = 256;

    /** A read that may fail in its own way too. */
    interface Read<T, E extends Exception> {
        T from(IndexSnapshot snapshot, AuthorizationContext authorization) throws IOException, E;
    }

    private final SearchIndex index;
    private final Policy policy;
    private final OwnThreads threads = new OwnThreads("latchkey-authz", Integer.MAX_VALUE);
    private final Semaphore permits = new Semaphore(MAX_CONCURRENT_CALLS, true);

    Snapshots(SearchIndex index, Policy policy) {
        this.index = index;
        this.policy = policy;
    }

    <T, E extends Exception> T read(Identity identity, Content content, Read<T, E> read) throws IOException, E {
        Objects.requireNonNull(identity, "For a visitor who has not logged in, pass Identity.anonymous()");
        try (IndexSnapshot snapshot = index.snapshot()) {
            DeadlineExecutor calls = new DeadlineExecutor(threads, permits, policy);
            return read.from(snapshot, new AuthorizationContext(snapshot, policy, calls, identity, content));
        }
    }

    <T> T readUnchecked(Identity identity, Content content, Read<T, RuntimeException> read) {
        try {
            return read(identity, content, read);
        } catch (IOException e) {
            throw new UncheckedIOException("The index cannot be read: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        threads.close();
    }
}
