package dev.latchkey.access;

import static dev.latchkey.access.Decision.DENY;
import static dev.latchkey.access.Decision.INDETERMINATE;

import dev.latchkey.url.Url;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Decides ACLs, with their inheritance, for one identity and one {@link AclGraph}. It remembers a byte for each ACL that it has
 * decided. Thread-safe.
 *
 * <p>A document's own result is combined with each ancestor's in turn, by the ancestor's {@link Inheritance}, and what is
 * still undecided at the root is denied. A chain that is broken decides nothing.
 */
public final class AclEvaluator {

    private final AclGraph graph;
    private final PackedNodes nodes;
    private final Identity identity;
    private final int maxDepth;
    private final Map<String, AclEvaluator> byConnector = new HashMap<>();

    private final NodeCodes codes;

    AclEvaluator(AclGraph graph, NodeTable.Searcher searcher, Function<Optional<String>, NodeCodes> decisions) {
        this(graph, searcher.identity().global(), searcher.maxDepth(), decisions.apply(Optional.empty()));
        searcher.identity()
                .byConnector()
                .forEach((connector, withItsGroups) -> byConnector.put(
                        connector,
                        new AclEvaluator(graph, withItsGroups, maxDepth, decisions.apply(Optional.of(connector)))));
    }

    private AclEvaluator(AclGraph graph, Identity identity, int maxDepth, NodeCodes codes) {
        this.graph = graph;
        this.nodes = graph.packed();
        this.identity = identity;
        this.maxDepth = maxDepth;
        this.codes = codes;
    }

    /** The evaluator for the documents of a connector, or of none. It counts that connector's groups for inherited ACLs too. */
    public AclEvaluator forConnector(Optional<String> connector) {
        return connector.map(byConnector::get).orElse(this);
    }

    /** Whether the numbers that it decides are those of a graph. */
    public boolean isOf(AclGraph other) {
        return graph.equals(other);
    }

    /**
     * What the ACLs say of a document with this access. One without an ACL, public or not, is {@code INDETERMINATE}. For a
     * connector's document, ask {@link #forConnector}.
     */
    public Decision decide(Access access) {
        if (!(access instanceof Acl acl) || acl.saysNothing()) {
            return INDETERMINATE;
        }
        Optional<AclNode> parent = graph.parentOf(acl);
        return parent.flatMap(AclNode::fault).isPresent()
                ? INDETERMINATE
                : decideBelow(parent.map(AclNode::number).orElse(PackedNodes.NONE), acl.decideAlone(identity));
    }

    /** The same for an ACL that was {@linkplain AclGraph#add added} to the graph with its connector, at the cost of a look-up. */
    public Decision decide(int number) {
        byte code = codes.get(number);
        return (code == NodeCodes.UNKNOWN ? decideAndRemember(number) : Ancestry.of(code)).ofPermit();
    }

    /** How {@link #decide(Access)} comes to its answer for the document at a URL. */
    public AclTrace trace(Url url, Access access) {
        Decision decision = decide(access);
        if (!(access instanceof Acl acl) || acl.saysNothing()) {
            return new AclTrace(decision, List.of(), Optional.empty(), Optional.of("the document has no ACL"));
        }
        List<AclTrace.Link> chain = chainFrom(url, acl);
        Optional<AclNode> parent = graph.parentOf(acl);
        Optional<String> fault = parent.flatMap(AclNode::fault)
                .or(() -> parent.map(AclNode::number)
                        .filter(this::isTooDeep)
                        .map(deep -> "the chain is longer than the limit aclDepth of " + maxDepth));
        return new AclTrace(decision, chain, fault.isPresent() ? Optional.empty() : decidingLink(chain), fault);
    }

    private Ancestry decideAndRemember(int document) {
        Decision decision = nodes.isBroken(document)
                ? INDETERMINATE
                : forConnectorOf(document).decideWithAncestors(document);
        return remember(document, Ancestry.always(decision));
    }

    private AclEvaluator forConnectorOf(int document) {
        return byConnector.isEmpty() ? this : forConnector(graph.node(document).connector());
    }

    private Decision decideWithAncestors(int document) {
        return decideBelow(nodes.parentOf(document), decideAlone(document));
    }

    private Decision decideAlone(int node) {
        HeldKeys held = identity.heldKeys();
        return nodes.mayConcern(node, held) ? graph.node(node).decideAlone(held) : INDETERMINATE;
    }

    private Decision decideBelow(int parent, Decision own) {
        return parent != PackedNodes.NONE && isTooDeep(parent)
                ? DENY
                : ancestryOf(parent).decide(own);
    }

    private boolean isTooDeep(int parent) {
        return nodes.ancestorsOf(parent) + 1 >= maxDepth;
    }

    /** Climbs to the root or to an ancestor that is known, and then notes each one on the way back down. */
    private Ancestry ancestryOf(int lowest) {
        int[] climbed = new int[lowest == PackedNodes.NONE ? 0 : nodes.ancestorsOf(lowest) + 1];
        int count = 0;
        Ancestry ancestry = Ancestry.NONE;
        for (int node = lowest; node != PackedNodes.NONE; node = nodes.parentOf(node)) {
            byte code = codes.get(node);
            if (code != NodeCodes.UNKNOWN) {
                ancestry = Ancestry.of(code);
                break;
            }
            climbed[count++] = node;
        }
        while (count > 0) {
            int node = climbed[--count];
            ancestry = remember(node, ancestry.extendedBy(nodes.inheritanceOf(node), decideAlone(node)));
        }
        return ancestry;
    }

    private Ancestry remember(int node, Ancestry ancestry) {
        codes.set(node, ancestry.code());
        return ancestry;
    }

    private List<AclTrace.Link> chainFrom(Url url, Acl acl) {
        List<AclTrace.Link> chain = new ArrayList<>(List.of(link(url, acl)));
        Optional<Url> next = acl.inheritFrom();
        while (next.isPresent() && chain.size() < maxDepth) {
            Url parentUrl = next.get();
            boolean seen = chain.stream().anyMatch(link -> link.url().equals(parentUrl.toString()));
            Optional<Acl> parent = seen ? Optional.empty() : graph.aclAt(parentUrl);
            parent.ifPresent(found -> chain.add(link(parentUrl, found)));
            next = parent.flatMap(Acl::inheritFrom);
        }
        return chain;
    }

    private AclTrace.Link link(Url url, Acl acl) {
        return new AclTrace.Link(
                url.toString(), acl.inheritance(), acl.decideAlone(identity), acl.decidingEntry(identity));
    }

    private static Optional<AclTrace.Link> decidingLink(List<AclTrace.Link> chain) {
        AclTrace.Link deciding = chain.get(0);
        Decision soFar = deciding.decision();
        for (AclTrace.Link parent : chain.subList(1, chain.size())) {
            if (parent.inheritance().parentDecides(parent.decision(), soFar)) {
                deciding = parent;
            }
            soFar = parent.inheritance().combine(parent.decision(), soFar);
        }
        return soFar == INDETERMINATE ? Optional.empty() : Optional.of(deciding);
    }
}
