package dev.latchkey.ldap;

import static dev.latchkey.auth.ldap.spi.Domain.FLAGS;
import static dev.latchkey.auth.ldap.spi.Domain.NAME;
import static dev.latchkey.auth.ldap.spi.Domain.SID;

import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPException;
import dev.latchkey.access.Principal;
import dev.latchkey.auth.ldap.spi.DirectorySetup;
import dev.latchkey.auth.ldap.spi.Domain;
import dev.latchkey.auth.ldap.spi.Sid;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Stores a domain as Windows sees it: each SID is a group, which holds the names of its account or group, and the SIDs of its
 * members. So members need no looking up, and a distribution group, whose SID is not stored, leads nowhere.
 */
final class DomainGroups {
    private static final String PRIMARY_GROUP = "primaryGroupID";
    private static final String KIND = "groupType";
    private static final long SECURITY_ENABLED = 0x8000_0000L;
    private static final long DOMAIN_LOCAL = 0x4;

    private final Session session;
    private final DirectorySetup directory;
    private final Domain domain;
    private final SidHistory history;
    private final GroupWriter out;
    private final Values members;

    /** The accounts by the SID of their primary group, whose {@code member} leaves them out. */
    private final Map<String, List<Principal>> primaryMembers = new HashMap<>();

    private boolean sawGroups;

    DomainGroups(Session session, DirectorySetup directory, Domain domain, SidHistory history, GroupWriter out) {
        this.session = session;
        this.directory = directory;
        this.domain = domain;
        this.history = history;
        this.out = out;
        this.members = new Values(session, "member", ExtendedDn.CONTROL);
    }

    void write() throws LDAPException, IOException {
        session.list(
                directory.base(),
                Filter.equals("objectClass", "user"),
                List.of(NAME, SID, FLAGS, PRIMARY_GROUP),
                this::writeAccount);
        // Every account has a primary group, so a few of these stand for all.
        List<Principal> everyone =
                primaryMembers.keySet().stream().map(this::withoutHeirs).toList();
        Domain.WELL_KNOWN.forEach(name -> out.addTo(group(name), everyone));
        session.list(
                domain.root(),
                Filter.equals("objectClass", "group"),
                List.of(NAME, SID, KIND, members.sliceFrom(0), Values.VERSION),
                this::writeGroup,
                ExtendedDn.CONTROL);
        if (!sawGroups) {
            out.failInTheEnd("The groups of " + domain.name() + " cannot be read: every domain has some");
        }
    }

    private void writeAccount(Entry account) throws IOException {
        if (!hasAll(account, NAME, SID, FLAGS, PRIMARY_GROUP)) {
            out.report(account.getDN() + " cannot be read whole, so it sees no secure document");
            if (account.hasAttribute(NAME)) {
                out.bar(
                        spellingsOf(nameOf(account), this::user),
                        directory.namespace(),
                        "their account cannot be read whole");
            }
            return;
        }
        String sid = sidOf(account);
        List<Principal> names = new ArrayList<>(spellingsOf(nameOf(account), this::user));
        identify(sid, List.of(user(sid)), names);
        if (Domain.isDisabled(account)) {
            // It stays in its groups until the end of the pass has barred it, so that their denies never lapse.
            out.bar(names, directory.namespace(), "their account is disabled");
        }
        out.put(withoutHeirs(sid), names);
        primaryMembers
                .computeIfAbsent(issuerOf(sid) + account.getAttributeValue(PRIMARY_GROUP), key -> new ArrayList<>())
                .add(withoutHeirs(sid));
    }

    private void writeGroup(Entry entry) throws LDAPException, IOException {
        sawGroups = true;
        String dn = ExtendedDn.plain(entry.getDN());
        if (!entry.hasAttribute(SID)) {
            out.failInTheEnd("The SID of " + dn + " cannot be read");
            out.barMembers(listedIn(entry), "SID", dn, directory.namespace());
            return;
        }
        String sid = sidOf(entry);
        Long kind = entry.getAttributeValueAsLong(KIND);
        if (kind != null && (kind & SECURITY_ENABLED) == 0) {
            forget(sid);
            return;
        }
        try {
            if (kind == null) {
                throw new IncompleteException("its " + KIND + " cannot be read");
            }
            store(sid, withoutHeirs(sid), membersOf(entry, sid, (kind & DOMAIN_LOCAL) != 0));
        } catch (IncompleteException e) {
            out.keep(withoutHeirs(sid), dn + " keeps its earlier members, if it has any: " + e.getMessage());
        }
        if (!entry.hasAttribute(NAME)) {
            out.barMembers(List.of(group(sid)), "name", dn, directory.namespace());
            return;
        }
        for (String name : domain.namesOfGroup(nameOf(entry), sid)) {
            store(sid, group(name), List.of(group(sid)));
        }
    }

    /** The members of a group that cannot be stored, having no SID. */
    private List<Principal> listedIn(Entry entry) throws LDAPException {
        try {
            return sidsListedIn(entry).stream().map(this::group).toList();
        } catch (IncompleteException e) {
            return List.of(Principal.unknownMembers());
        }
    }

    private List<Principal> membersOf(Entry entry, String sid, boolean isDomainLocal)
            throws LDAPException, IncompleteException {
        List<Principal> found = new ArrayList<>(primaryMembers.getOrDefault(sid, List.of()));
        for (String member : sidsListedIn(entry)) {
            found.add(isDomainLocal ? group(member) : withoutHeirs(member));
            // A searcher from a domain that is not stored may have the SID as a name.
            if (!member.startsWith(issuerOf(sid))) {
                found.add(user(member));
            }
        }
        if (!Domain.isBuiltIn(sid) && entry.hasAttribute(NAME)) {
            // An identity that comes with the group's name is then in the groups above it too.
            identify(sid, spellingsOf(nameOf(entry), this::group), found);
        }
        return found;
    }

    /** Adds names that stand for a SID to its members. If it has heirs, they have these names too, and must gain no more by them. */
    private void identify(String sid, List<Principal> names, List<Principal> ownMembers) {
        if (history.hasHeirs(group(sid))) {
            out.addTo(group(sid), names);
        } else {
            ownMembers.addAll(names);
        }
    }

    private List<String> sidsListedIn(Entry entry) throws LDAPException, IncompleteException {
        List<String> sids = new ArrayList<>();
        for (String dn : members.of(entry)) {
            ExtendedDn.sidIn(dn).ifPresent(sids::add);
        }
        return sids;
    }

    /** To leave it out would do the same, but only once a pass has reached its end. */
    private void forget(String sid) throws IOException {
        store(sid, withoutHeirs(sid), List.of());
    }

    private void store(String sid, Principal group, List<Principal> found) throws IOException {
        if (Domain.isBuiltIn(sid)) {
            out.addTo(group, found);
        } else {
            out.put(group, found);
        }
    }

    /** {@code corp.example.com\ann} matches {@code CORP\ann}, which as a member would match {@code ann@corp.example.org} too. */
    private List<Principal> spellingsOf(String account, Function<String, Principal> kind) {
        String dnsName = domain.dnsName();
        boolean coversShortName = dnsName.split("\\.", 2)[0].equalsIgnoreCase(domain.name());
        return (coversShortName ? Stream.of(dnsName) : Stream.of(dnsName, domain.name()))
                .map(prefix -> kind.apply(prefix + '\\' + account).ignoringCase())
                .toList();
    }

    private Principal user(String name) {
        return Principal.user(name).inNamespace(directory.namespace());
    }

    private Principal group(String name) {
        return Principal.group(name).inNamespace(directory.namespace());
    }

    private Principal withoutHeirs(String sid) {
        return history.withoutHeirs(group(sid));
    }

    private static boolean hasAll(Entry entry, String... attributes) {
        return Stream.of(attributes).allMatch(entry::hasAttribute);
    }

    private static String nameOf(Entry entry) {
        return Objects.requireNonNull(entry.getAttributeValue(NAME));
    }

    private static String sidOf(Entry entry) {
        return Sid.toText(Objects.requireNonNull(entry.getAttributeValueBytes(SID)));
    }

    /** All but the last number. */
    private static String issuerOf(String sid) {
        return sid.substring(0, sid.lastIndexOf('-') + 1);
    }
}
