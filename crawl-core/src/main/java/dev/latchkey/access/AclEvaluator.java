package dev.latchkey.access;

import static dev.latchkey.access.Decision.DENY;
import static dev.latchkey.access.Decision.INDETERMINATE;

import dev.latchkey.url.Url;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Decides ACLs, with their inheritance, for one identity. It reads each ancestor once, so it serves one thread and one
 * unchanging set of ACLs.
 *
 * <p>A document's own result is combined with each ancestor's in turn, by the ancestor's {@link Inheritance}, and what is
 * still undecided at the root is denied. A chain that is broken decides nothing.
 */
public final class AclEvaluator {
    private final Identity identity;
    private final Function<Url, Optional<Acl>> acls;
    private final int deepestChain;
    private final Map<Url, Ancestry> ancestries = new HashMap<>();

    /**
     * An evaluator for an identity whose groups are all known.
     *
     * @param acls finds the ACL at a URL that another inherits from
     * @param deepestChain the most ACLs in a chain. A longer one denies
     */
    public AclEvaluator(Identity identity, Function<Url, Optional<Acl>> acls, int deepestChain) {
        this.identity = identity;
        this.acls = acls;
        this.deepestChain = deepestChain;
    }

    /** What the ACLs say of a document with this access. One without an ACL, public or not, is {@code INDETERMINATE}. */
    public Decision decide(Access access) {
        if (!(access instanceof Acl acl) || saysNothing(acl)) {
            return INDETERMINATE;
        }
        Ancestry ancestry = ancestryOf(acl);
        if (ancestry.fault().isPresent()) {
            return INDETERMINATE;
        }
        return ancestry.depth() >= deepestChain ? DENY : ancestry.decide(acl.decideAlone(identity));
    }

    /** How {@link #decide} comes to its answer for the document at a URL. */
    public AclTrace trace(Url url, Access access) {
        Decision decision = decide(access);
        if (!(access instanceof Acl acl) || saysNothing(acl)) {
            return new AclTrace(decision, List.of(), Optional.empty(), Optional.of("the document has no ACL"));
        }
        List<AclTrace.Link> chain = chainFrom(url, acl);
        Ancestry ancestry = ancestryOf(acl);
        Optional<String> fault = ancestry.fault()
                .or(() -> Optional.of("the chain is longer than the limit aclDepth of " + deepestChain)
                        .filter(tooDeep -> ancestry.depth() >= deepestChain));
        return new AclTrace(decision, chain, fault.isPresent() ? Optional.empty() : decidingLink(chain), fault);
    }

    /** The GSA takes an ACL with nothing set for no ACL. */
    private static boolean saysNothing(Acl acl) {
        return acl.size() == 0 && acl.inheritFrom().isEmpty() && acl.inheritance() == Inheritance.LEAF_NODE;
    }

    /** Climbs to the root or to an ancestor that is known, and then notes each ancestor on the way back down. */
    private Ancestry ancestryOf(Acl child) {
        Deque<Map.Entry<Url, Acl>> climbed = new ArrayDeque<>();
        Ancestry ancestry = Ancestry.NONE;
        Optional<Url> next = child.inheritFrom();
        while (next.isPresent()) {
            Url url = next.get();
            Ancestry known = ancestries.get(url);
            if (known != null) {
                ancestry = known;
                break;
            }
            Optional<Acl> parent = acls.apply(url);
            if (parent.isEmpty()) {
                ancestry = Ancestry.broken("there is no ACL at " + url + " to inherit from");
                ancestries.put(url, ancestry);
                break;
            }
            // Stands only if the climb comes round to it again.
            ancestries.put(url, Ancestry.LOOP);
            climbed.push(Map.entry(url, parent.get()));
            next = parent.get().inheritFrom();
        }
        for (Map.Entry<Url, Acl> ancestor : climbed) {
            ancestry = ancestry.extendedBy(ancestor.getKey(), ancestor.getValue(), identity);
            ancestries.put(ancestor.getKey(), ancestry);
        }
        return ancestry;
    }

    private List<AclTrace.Link> chainFrom(Url url, Acl acl) {
        List<AclTrace.Link> chain = new ArrayList<>(List.of(link(url, acl)));
        Optional<Url> next = acl.inheritFrom();
        while (next.isPresent() && chain.size() < deepestChain) {
            Url parentUrl = next.get();
            boolean seen = chain.stream().anyMatch(link -> link.url().equals(parentUrl.toString()));
            Optional<Acl> parent = seen ? Optional.empty() : acls.apply(parentUrl);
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
