package dev.latchkey.ldap;

import dev.latchkey.access.MatchKeys;
import dev.latchkey.access.Principal;
import dev.latchkey.source.Change;
import dev.latchkey.source.Emitter;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Emits one pass's groups. To put a group replaces it, so one that several entries or domains fill is held until the end. */
final class GroupWriter {
    private record Shared(Principal group, Set<Principal> members) {}

    private final Emitter out;
    private final Map<String, Shared> shared = new LinkedHashMap<>();
    private final Set<Principal> kept = new HashSet<>();
    private Optional<String> doubt = Optional.empty();

    GroupWriter(Emitter out) {
        this.out = out;
    }

    void put(Principal group, Collection<Principal> members) throws IOException {
        out.putGroup(group, members);
    }

    void addTo(Principal group, Collection<Principal> members) {
        shared.computeIfAbsent(MatchKeys.ofEntry(group).get(0), key -> new Shared(group, new HashSet<>()))
                .members()
                .addAll(members);
    }

    /** Hides all secure documents from some users, or from the members of some groups. */
    void bar(Collection<Principal> who, String namespace, String reason) {
        addTo(Principal.barred(reason).inNamespace(namespace), who);
    }

    /** For a group that lacks a name or a SID, by which an ACL may deny it. */
    void barMembers(List<Principal> members, String missing, String dn, String namespace) throws IOException {
        report("The " + missing + " of " + dn + " cannot be read, so its members see no secure document");
        bar(members, namespace, "one of their groups cannot be identified");
    }

    /** Reports a group and leaves it as it was, or unknown, since a part of its members would lift a deny from the rest. */
    void keep(Principal group, String cause) throws IOException {
        kept.add(group);
        reject(Optional.of(group), cause);
    }

    void report(String cause) throws IOException {
        reject(Optional.empty(), cause);
    }

    /** For a group that cannot even be identified, and so not kept: the pass does all else, and then fails, so that nothing is deleted. */
    void failInTheEnd(String cause) {
        doubt = doubt.or(() -> Optional.of(cause));
    }

    void finish() throws IOException {
        for (Shared each : shared.values()) {
            if (!kept.contains(each.group())) {
                put(each.group(), each.members());
            }
        }
        if (doubt.isPresent()) {
            throw new IOException(doubt.get());
        }
    }

    private void reject(Optional<Principal> group, String cause) throws IOException {
        out.emit(new Change.Rejected(Optional.empty(), group, Change.Rejected.Restriction.NONE, cause));
    }
}
