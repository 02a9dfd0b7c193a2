package dev.latchkey.access;

import dev.latchkey.internal.LruCache;
import dev.latchkey.url.Url;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A set of ACLs that never changes, such as those of one commit. Each is read and linked to its parent once, when a search first
 * needs it. All searchers share that work, and so do the graphs of {@linkplain #carriedTo other commits}. Thread-safe.
 */
public final class AclGraph {
    private static final String LOOP = "the ACLs inherit from each other in a loop";
    private static final byte HELD = 1;
    private static final byte NOT_HELD = 2;

    private final ParentAcls parents;
    private final NodeTable table;
    private final NodeCodes held;

    /** The table remembers only the last of any graph, so without these two graphs would add ancestors in turns, without end. */
    private final Map<Url, AclNode> addedAt = new HashMap<>();

    private final LruCache<NodeTable.Searcher, AclEvaluator> evaluators = NodeTable.newCacheOfSearchers();

    /** A graph that asks a function for the ACL at a URL that another inherits from. */
    public AclGraph(Function<Url, Optional<Acl>> acls) {
        this(ParentAcls.of(acls));
    }

    /** A graph that can be {@linkplain #carriedTo carried} to other commits. */
    public AclGraph(ParentAcls parents) {
        this(parents, new NodeTable());
    }

    private AclGraph(ParentAcls parents, NodeTable table) {
        this.parents = parents;
        this.table = table;
        this.held = new NodeCodes(table);
    }

    /**
     * The graph of another commit of the same index. Numbers that it {@linkplain #holds holds} stay valid there, and what searchers
     * have decided about them is not decided again. Both graphs may be used at once.
     *
     * @return empty if so much has been added that the other commit should start a new graph
     */
    public Optional<AclGraph> carriedTo(ParentAcls commit) {
        return table.isWorthKeeping() ? Optional.of(new AclGraph(commit, table)) : Optional.empty();
    }

    /**
     * The evaluator for an identity whose groups are all known. A recent searcher's has decided much already.
     *
     * @param maxDepth the most ACLs in a chain. A longer one denies
     */
    public AclEvaluator evaluatorFor(Identity identity, int maxDepth) {
        return evaluatorFor(ResolvedIdentity.of(identity), maxDepth);
    }

    /** Like {@link #evaluatorFor(Identity, int)}, for a searcher whose groups depend on a document's connector. */
    public AclEvaluator evaluatorFor(ResolvedIdentity identity, int maxDepth) {
        NodeTable.Searcher searcher = new NodeTable.Searcher(identity.withoutCredential(), maxDepth);
        return evaluators.get(searcher).orElseGet(() -> {
            AclEvaluator evaluator = new AclEvaluator(this, searcher, table.decisionsOf(searcher));
            evaluators.put(searcher, evaluator);
            return evaluator;
        });
    }

    /**
     * Adds an ACL that documents have, and returns a number above zero by which {@linkplain AclEvaluator#decide(int) to decide
     * it}. The source may be asked again.
     */
    public int add(Supplier<Acl> source) {
        return add(source, Optional.empty());
    }

    /**
     * Like {@link #add(Supplier)}, for the documents of one connector, or of none. That connector's groups count for the ACL and
     * for all its ancestors, so an ACL that several connectors use is added once for each.
     */
    public int add(Supplier<Acl> source, Optional<String> connector) {
        synchronized (table) {
            Acl acl = source.get();
            if (acl.saysNothing()) {
                return broken("the document has no ACL").number();
            }
            AclNode parent = parentOf(acl).orElse(null);
            return (parent != null && parent.isBroken() ? parent : own(table.add(parent, acl, connector, null, source)))
                    .number();
        }
    }

    /**
     * Whether a number may be decided here: whether its ACL has the same ancestors as in the graph that gave the number. If not,
     * the ACL must be added again.
     */
    public boolean holds(int number) {
        byte known = held.get(number);
        return known == NodeCodes.UNKNOWN ? verify(table.node(number)) : known == HELD;
    }

    /** The ACL at a URL, for others to inherit from. */
    public Optional<Acl> aclAt(Url url) {
        return parents.at(url).map(ParentAcls.Parent::acl);
    }

    AclNode node(int number) {
        return table.node(number);
    }

    PackedNodes packed() {
        return table.packed();
    }

    /** Climbs to the root or to an ancestor that is known, and then links each one on the way back down. */
    Optional<AclNode> parentOf(Acl child) {
        synchronized (table) {
            Map<Url, ParentAcls.Parent> climbed = new LinkedHashMap<>();
            AclNode above = null;
            for (Optional<Url> next = child.inheritFrom(); next.isPresent() && above == null; ) {
                Url url = next.get();
                above = climbed.containsKey(url) ? broken(LOOP) : knownAt(url);
                Optional<ParentAcls.Parent> parent = above == null ? parents.at(url) : Optional.empty();
                if (parent.isPresent()) {
                    climbed.put(url, parent.get());
                } else if (above == null) {
                    above = broken("there is no ACL at " + url + " to inherit from");
                    noteAt(url, above);
                }
                next = parent.flatMap(found -> found.acl().inheritFrom());
            }
            ListIterator<Map.Entry<Url, ParentAcls.Parent>> down =
                    List.copyOf(climbed.entrySet()).listIterator(climbed.size());
            while (down.hasPrevious()) {
                Map.Entry<Url, ParentAcls.Parent> ancestor = down.previous();
                above = above != null && above.isBroken()
                        ? above
                        : ancestorBelow(above, ancestor.getKey(), ancestor.getValue());
                noteAt(ancestor.getKey(), above);
            }
            return Optional.ofNullable(above);
        }
    }

    /** Climbs to an ancestor that has been verified, and then verifies each one on the way back down. */
    private boolean verify(AclNode lowest) {
        synchronized (table) {
            Deque<AclNode> climbed = new ArrayDeque<>(4);
            AclNode above = lowest;
            while (above != null && held.get(above.number()) == NodeCodes.UNKNOWN) {
                climbed.push(above);
                above = above.parent();
            }
            boolean isHeld = above == null || held.get(above.number()) == HELD;
            for (AclNode node : climbed) {
                isHeld = isHeld && node.isCurrentIn(parents);
                held.set(node.number(), isHeld ? HELD : NOT_HELD);
            }
            return isHeld;
        }
    }

    private @Nullable AclNode knownAt(Url url) {
        AclNode last = addedAt.getOrDefault(url, table.lastAt(url));
        return last != null && holds(last.number()) ? last : null;
    }

    private void noteAt(Url url, AclNode ancestor) {
        addedAt.put(url, ancestor);
        table.noteAt(url, ancestor);
    }

    private AclNode ancestorBelow(@Nullable AclNode parent, Url url, ParentAcls.Parent ancestor) {
        if (ancestor.acl().inheritance() == Inheritance.LEAF_NODE) {
            return broken("the ACL at " + url + " is a LEAF_NODE, from which nothing may inherit: give that ACL"
                    + " another inheritance type, such as CHILD_OVERRIDES or AND_BOTH_PERMIT");
        }
        return own(table.add(
                parent,
                ancestor.acl(),
                Optional.empty(),
                ancestor.version(),
                () -> aclAt(url).orElseThrow()));
    }

    private AclNode broken(String fault) {
        return own(table.addBroken(fault));
    }

    private AclNode own(AclNode added) {
        held.set(added.number(), HELD);
        return added;
    }
}
