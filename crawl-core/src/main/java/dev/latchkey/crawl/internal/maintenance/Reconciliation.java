package dev.latchkey.crawl.internal.maintenance;

import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.Gate;
import dev.latchkey.crawl.internal.write.LateRefusals;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexStore;
import dev.latchkey.index.Part;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.source.Source;
import dev.latchkey.state.Binding;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.Ledger;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings an index and a crawl state into step, before anything else uses them. Both name the last commit that they know of. If
 * they disagree, the newer one is believed, and what it had restricted stays closed until its source gives it again.
 *
 * <p>The state is bound to the index as the very last step, so a kill before that only repeats the work.
 */
public final class Reconciliation {

    private static final Logger LOG = LoggerFactory.getLogger(Reconciliation.class);

    private enum Finding {
        IN_STEP,
        /** The state is new or lost, or an earlier reconciliation was cut short. */
        UNBOUND,
        OTHER_INDEX,
        INDEX_IS_NEWER,
        INDEX_IS_OLDER,
        FORMAT_1
    }

    private final SearchIndex index;
    private final CrawlState state;
    private final Binding binding;
    private final Gate gate;
    private final Set<Source> directoryConnectors;

    /** The directory connectors are those that are set up; format 1 did not store whose groups grant everywhere. */
    public Reconciliation(SearchIndex index, CrawlState state, Gate gate, Set<Source> directoryConnectors) {
        this.index = index;
        this.state = state;
        this.binding = state.binding();
        this.gate = gate;
        this.directoryConnectors = directoryConnectors;
    }

    /** Refuses to search an index that is older than the state beside it, since only a writer can close what it still shows. */
    public static void checkReadOnly(SearchIndex index, Binding.Position state) throws IOException {
        if (state.indexId().equals(Optional.of(index.id())) && index.commitNumber() < state.commitNumber()) {
            throw new IOException(
                    "The index is older than the crawl state beside it, and may show what has been revoked since."
                            + " Open the folder for writing once, which reconciles them");
        }
    }

    /** Unbinds a state from its index, for use with a sink that has no id, and closes there what was restricted. */
    public static void bindToPlainSink(IndexStore sink, CrawlState state) throws IOException {
        if (state.binding().position().indexId().isPresent()) {
            state.binding().unbind();
            closePending(sink, state.ledger());
            sink.commit();
        }
    }

    public boolean isInStep() throws IOException {
        return find() == Finding.IN_STEP;
    }

    /** Only one process at a time may run it. */
    public void run() throws IOException {
        Finding finding = find();
        long commit = Math.max(index.commitNumber(), IndexedCopy.FORMAT_1_COMMIT);
        switch (finding) {
            case IN_STEP -> {
                return;
            }
            case OTHER_INDEX -> {
                LOG.warn(
                        "The crawl state belongs to another index. All is read again, and what was restricted stays closed until then");
                binding.unbind();
            }
            case INDEX_IS_NEWER -> {
                LOG.warn("The crawl state is older than the index, and is rebuilt from it. All is read again");
                binding.clear();
            }
            case INDEX_IS_OLDER -> {
                LOG.warn(
                        "The index is older than the crawl state. What has changed since is hidden until its source gives it again");
                binding.rollBackTo(commit);
            }
            case FORMAT_1 -> new RemovedPages(index, state, gate).run();
            case UNBOUND -> {}
        }
        if (index.commitNumber() == 0) {
            new Attribution(index, state, gate, directoryConnectors).run();
        }
        if (finding == Finding.INDEX_IS_OLDER) {
            new Rollback(index, state, gate).run();
        } else if (new Adoption(index, state, gate, commit).run() && finding == Finding.UNBOUND) {
            LOG.warn(
                    "The index has documents that the crawl state knew nothing of. The state is rebuilt from it, and all is read again");
        }
        boolean erased = closePending(index, state.ledger());
        long number = binding.nextToken(commit);
        new LateRefusals().tell(state.ledger(), index.commit(number));
        if (erased) {
            index.purgeErased();
        }
        binding.bind(Optional.of(index.id()), number);
    }

    /** Other processes may be committing, so the state is read both before and after the index. */
    private Finding find() throws IOException {
        Binding.Position position = binding.position();
        if (!position.indexId().equals(Optional.of(index.id()))) {
            return position.indexId().isEmpty() ? Finding.UNBOUND : Finding.OTHER_INDEX;
        }
        long commit = index.commitNumber();
        if (commit > binding.position().lastToken()) {
            return Finding.INDEX_IS_NEWER;
        }
        if (position.commitNumber() == 0) {
            return Finding.FORMAT_1;
        }
        return commit < position.commitNumber() ? Finding.INDEX_IS_OLDER : Finding.IN_STEP;
    }

    /** Makes the index show nothing that a pending entry may restrict. Returns whether any URL was erased. */
    private static boolean closePending(IndexStore index, Ledger ledger) throws IOException {
        AtomicBoolean erased = new AtomicBoolean();
        ledger.forEachUnconfirmed(entry -> {
            if (entry.isLive()) {
                erased.compareAndSet(false, entry.key().part() == Part.ERASURE);
                index.write(closing(entry));
            }
        });
        return erased.get();
    }

    /** The ledger holds crawl orders and erasures whole. Of the rest it has only checksums. */
    private static IndexChange closing(Ledger.Entry entry) {
        if (entry.key() instanceof Ledger.GroupKey key) {
            return IndexChange.PutGroup.withUnknownMembers(new StoredGroup(key.group(), key.source(), true));
        }
        Url url = ((Ledger.UrlKey) entry.key()).url();
        return switch (entry.key().part()) {
            case DOCUMENT -> new IndexChange.Hide(url);
            case CRAWL_ORDER -> new IndexChange.PutCrawlOrder(entry.source(), url, entry.notes());
            case ERASURE -> new IndexChange.Erase(url);
            default -> new IndexChange.PutAcl(entry.source(), url, Acl.nobody());
        };
    }
}
