package dev.latchkey.crawl;

import dev.latchkey.crawl.internal.Gate;
import dev.latchkey.crawl.internal.maintenance.InterruptedWrites;
import dev.latchkey.crawl.internal.maintenance.Reconciliation;
import dev.latchkey.crawl.internal.source.SourceLocks;
import dev.latchkey.crawl.internal.write.PlainSink;
import dev.latchkey.index.IndexSink;
import dev.latchkey.index.IndexStore;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.source.Source;
import dev.latchkey.state.Binding;
import dev.latchkey.state.CrawlRecords;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.Lease;
import dev.latchkey.state.sqlite.SqliteState;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/**
 * An index with the crawl state that describes it, opened together. It closes the state, but not the index.
 *
 * @param state empty where only the host writes, or nobody: a read-only index, or one in memory or on a server with nothing to crawl
 * @param records what diagnostics read; empty if there are none
 */
record Storage(IndexStore store, Optional<CrawlState> state, Optional<CrawlRecords> records) implements Closeable {
    /** Uses the given state, or else one beside the index, or else one in memory if there is anything to crawl. */
    static Storage open(IndexSink sink, Optional<CrawlState> given, boolean crawls) throws IOException {
        Optional<SearchIndex> index = sink instanceof SearchIndex own ? Optional.of(own) : Optional.empty();
        Optional<Path> folder = index.flatMap(SearchIndex::folder);
        if (index.filter(SearchIndex::isReadOnly).isPresent()) {
            return openReadOnly(index.get(), given, crawls);
        }
        if (given.isEmpty() && folder.isEmpty() && !crawls) {
            return new Storage(index.orElseThrow(), Optional.empty(), Optional.empty());
        }
        if (given.isEmpty() && index.filter(SearchIndex::isRemote).isPresent()) {
            throw new IllegalArgumentException(
                    "An index on a server needs a crawl state that lasts as long, or"
                            + " deletions would be missed: call state(...) with PostgresState.open(...) or SqliteState.open(...)");
        }
        CrawlState state = given.isPresent()
                ? given.get()
                : folder.isPresent() ? SqliteState.open(folder.get()) : SqliteState.inMemory();
        IndexStore store = sink instanceof IndexStore own ? own : new PlainSink(sink, state.ledger());
        return new Storage(store, Optional.of(state), Optional.of(state));
    }

    /** The index, unless it is only a sink. */
    Optional<SearchIndex> index() {
        return store instanceof SearchIndex index ? Optional.of(index) : Optional.empty();
    }

    /** Brings the index and the state into step. */
    void reconcile(CrawlState bound, Gate gate, SourceLocks locks, Set<Source> directoryConnectors) throws IOException {
        if (!(store instanceof SearchIndex index)) {
            Reconciliation.bindToPlainSink(store, bound);
            return;
        }
        bound.binding().join(index.id());
        Reconciliation reconciliation = new Reconciliation(index, bound, gate, directoryConnectors);
        if (!reconciliation.isInStep()) {
            locks.holding(new Lease(Lease.Kind.RECONCILIATION, "reconciliation"), () -> {
                gate.run(reconciliation::run);
                return true;
            });
        }
        new InterruptedWrites(index, bound.ledger()).settle();
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(records.orElse(null));
    }

    private static Storage openReadOnly(SearchIndex index, Optional<CrawlState> given, boolean crawls)
            throws IOException {
        if (given.isPresent()) {
            Reconciliation.checkReadOnly(index, given.get().binding().position());
            return new Storage(index, Optional.empty(), Optional.of(given.get()));
        }
        // The state is private to the account that writes it, so another account searches without this check.
        Optional<Path> folder = index.folder().filter(SqliteState::isReadableIn);
        Optional<Binding.Position> position =
                folder.isPresent() ? SqliteState.positionIn(folder.get()) : Optional.empty();
        if (position.isPresent()) {
            Reconciliation.checkReadOnly(index, position.get());
        }
        return new Storage(
                index,
                Optional.empty(),
                crawls && folder.isPresent() ? Optional.of(SqliteState.openReadOnly(folder.get())) : Optional.empty());
    }
}
