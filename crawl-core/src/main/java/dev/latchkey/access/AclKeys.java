package dev.latchkey.access;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The {@linkplain MatchKeys keys} that one ACL asks for, denies first. A search reads little more than their hashes. */
final class AclKeys {
    /** Most documents only inherit, and this one object for all of them stays in the processor's cache. */
    static final AclKeys NONE = new AclKeys(List.of(), List.of());

    private final String[] keys;
    private final int[] hashes;
    private final int denies;

    AclKeys(Collection<Principal> denied, Collection<Principal> permitted) {
        List<String> all = new ArrayList<>();
        denied.forEach(entry -> all.addAll(MatchKeys.ofDenyOrMember(entry)));
        this.denies = all.size();
        permitted.forEach(entry -> all.addAll(MatchKeys.ofEntry(entry)));
        this.hashes = all.stream().mapToInt(String::hashCode).toArray();
        this.keys = all.toArray(String[]::new);
    }

    Decision decide(HeldKeys held) {
        for (int index = 0; index < hashes.length; index++) {
            if (held.mayContain(hashes[index]) && held.matches(keys[index], index < denies)) {
                return index < denies ? Decision.DENY : Decision.PERMIT;
            }
        }
        return Decision.INDETERMINATE;
    }

    /** Its own array, which the caller must not change. */
    int[] hashes() {
        return hashes;
    }

    int size() {
        return hashes.length;
    }
}
