package dev.latchkey.ldap;

import static dev.latchkey.auth.ldap.spi.Domain.SID;
import static dev.latchkey.auth.ldap.spi.Domain.SID_HISTORY;

import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPException;
import dev.latchkey.access.Principal;
import dev.latchkey.auth.ldap.spi.Domain;
import dev.latchkey.auth.ldap.spi.Sid;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The SIDs that accounts and groups had before they moved to another domain. Whatever has a SID in its {@code sIDHistory} is that
 * SID's <em>heir</em>.
 *
 * <p>An heir matches the ACLs and the domain-local groups that name the old SID. It is not in the global and universal groups of
 * the old account or group, which may still exist. So the group of an inherited SID holds its heirs and a second group, with the
 * old domain's members alone, and global and universal groups hold that second group.
 */
final class SidHistory {
    /** Both as the groups of their SIDs. */
    private final Map<Principal, List<Principal>> heirsByOldSid = new HashMap<>();

    void read(Session session, Domain domain, String namespace) throws LDAPException, IOException {
        session.list(
                domain.root(), Filter.present(SID_HISTORY), List.of(SID, SID_HISTORY), entry -> add(entry, namespace));
    }

    boolean hasHeirs(Principal sid) {
        return heirsByOldSid.containsKey(sid);
    }

    /** The group of those who have a SID by its own domain. For a SID with no heirs, that is the SID's group itself. */
    Principal withoutHeirs(Principal sid) {
        return hasHeirs(sid) ? group(sid.name() + " without " + SID_HISTORY, sid.namespace()) : sid;
    }

    void writeTo(GroupWriter out) {
        heirsByOldSid.forEach((oldSid, heirs) -> {
            out.addTo(oldSid, List.of(withoutHeirs(oldSid)));
            out.addTo(oldSid, heirs.stream().map(this::withoutHeirs).toList());
        });
    }

    /** An entry without a readable SID is left to {@link DomainGroups}, which bars the account or the group's members. */
    private void add(Entry entry, String namespace) {
        byte[] sid = entry.getAttributeValueBytes(SID);
        if (sid != null) {
            for (String oldSid : Domain.oldSidsOf(entry)) {
                heirsByOldSid
                        .computeIfAbsent(group(oldSid, namespace), key -> new ArrayList<>())
                        .add(group(Sid.toText(sid), namespace));
            }
        }
    }

    private static Principal group(String name, String namespace) {
        return Principal.group(name).inNamespace(namespace);
    }
}
