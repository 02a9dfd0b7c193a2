package dev.latchkey.access;

import dev.latchkey.internal.LruCache;
import dev.latchkey.url.Url;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that the graphs of an index's commits share, and what has been decided about them. A node never changes, so a decision
 * stays true of it, and each graph has only to tell which nodes are its own. Whoever adds nodes holds the table's lock.
 */
final class NodeTable {
    private static final long HEAP_PER_KEY = 1 << 10;
    private static final long HEAP_PER_SEARCHER = 16 << 20;

    /** A searcher's decisions take a byte for each node and connector. */
    private static final long MAX_NODES_KEPT = HEAP_PER_SEARCHER / 8;

    /** Whom decisions are made for. */
    record Searcher(ResolvedIdentity identity, int maxDepth) {}

    private final Map<Url, AclNode> lastAtUrl = new HashMap<>();
    private final LruCache<Searcher, Map<Optional<String>, NodeCodes>> decisions = newCacheOfSearchers();
    private final PackedNodes packed = new PackedNodes();
    private volatile AclNode[] nodes = new AclNode[16];
    private volatile int size;
    private volatile long roomForKeys = share(HEAP_PER_KEY);

    static <V> LruCache<Searcher, V> newCacheOfSearchers() {
        return new LruCache<>((int) share(HEAP_PER_SEARCHER));
    }

    AclNode node(int number) {
        return nodes[number];
    }

    PackedNodes packed() {
        return packed;
    }

    int size() {
        return size;
    }

    /** Nodes that no commit has any more take room too, so a table is given up in the end. */
    boolean isWorthKeeping() {
        return !isFull() && size <= MAX_NODES_KEPT;
    }

    /** A searcher's codes for the documents of each connector, and of none. */
    Function<Optional<String>, NodeCodes> decisionsOf(Searcher searcher) {
        Map<Optional<String>, NodeCodes> byConnector = decisions.get(searcher).orElseGet(ConcurrentHashMap::new);
        decisions.put(searcher, byConnector);
        return connector -> byConnector.computeIfAbsent(connector, absent -> new NodeCodes(this));
    }

    /** The node that any graph has last made for an ancestor. */
    @Nullable
    AclNode lastAt(Url url) {
        return lastAtUrl.get(url);
    }

    void noteAt(Url url, AclNode ancestor) {
        lastAtUrl.put(url, ancestor);
    }

    /** The source is kept only if the keys are not, since it would keep its commit in memory. */
    AclNode add(
            @Nullable AclNode parent,
            Acl acl,
            Optional<String> connector,
            ParentAcls.@Nullable Version version,
            Supplier<Acl> source) {
        takeRoom(acl.keys().size());
        return keep(new AclNode(
                size + 1,
                parent,
                parent == null ? 0 : parent.ancestors() + 1,
                acl.inheritance(),
                Optional.empty(),
                connector,
                version,
                isFull() ? null : acl.keys(),
                isFull() ? source : Acl::nobody));
    }

    AclNode addBroken(String fault) {
        takeRoom(0);
        return keep(new AclNode(
                size + 1,
                null,
                0,
                Inheritance.LEAF_NODE,
                Optional.of(fault),
                Optional.empty(),
                null,
                null,
                Acl::nobody));
    }

    private boolean isFull() {
        return roomForKeys < 0;
    }

    /** A node itself counts as one key. */
    private synchronized void takeRoom(int keys) {
        roomForKeys -= 1 + keys;
    }

    private AclNode keep(AclNode node) {
        AclNode[] all = node.number() < nodes.length ? nodes : Arrays.copyOf(nodes, 2 * nodes.length);
        all[node.number()] = node;
        nodes = all;
        packed.add(node);
        size = node.number();
        return node;
    }

    private static long share(long heapForOne) {
        return Math.max(1, Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / heapForOne));
    }
}
