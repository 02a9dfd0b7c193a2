package dev.latchkey.ldap;

import static dev.latchkey.ldap.PlainAccounts.GROUP_NUMBER;

import com.unboundid.ldap.sdk.DN;
import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPException;
import dev.latchkey.access.Principal;
import dev.latchkey.auth.ldap.spi.DirectorySetup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Stores the groups of the standard schemas. Each is stored by its DN, which its {@code cn} then holds: two groups may have one
 * name, and the members of one must not get into the groups above the other.
 */
final class PlainGroups {
    private record Kind(String objectClass, String attribute) {}

    private static final String NAME = "cn";

    private static final String CLASS = "objectClass";
    private static final Kind NAMES = new Kind("groupOfNames", "member");
    private static final Kind UNIQUE_NAMES = new Kind("groupOfUniqueNames", "uniqueMember");
    private static final Kind POSIX = new Kind("posixGroup", "memberUid");
    private static final List<Kind> KINDS = List.of(NAMES, UNIQUE_NAMES, POSIX);

    private final Session session;
    private final DirectorySetup directory;
    private final GroupWriter out;

    PlainGroups(Session session, DirectorySetup directory, GroupWriter out) {
        this.session = session;
        this.directory = directory;
        this.out = out;
    }

    void write() throws LDAPException, IOException {
        PlainAccounts accounts = PlainAccounts.read(session, directory, out);
        Filter groups = Filter.or(KINDS.stream()
                .flatMap(kind -> Stream.of(Filter.equals(CLASS, kind.objectClass()), Filter.present(kind.attribute())))
                .toList());
        List<String> attributes = Stream.concat(
                        Stream.of(NAME, CLASS, GROUP_NUMBER, Values.VERSION),
                        KINDS.stream().map(Kind::attribute))
                .toList();
        session.list(directory.base(), groups, attributes, entry -> write(entry, accounts));
    }

    private void write(Entry entry, PlainAccounts accounts) throws LDAPException, IOException {
        Principal group = groupAt(entry.getParsedDN().toNormalizedString());
        try {
            out.put(group, membersOf(entry, accounts));
        } catch (IncompleteException e) {
            out.keep(group, entry.getDN() + " keeps its earlier members, if it has any: " + e.getMessage());
        }
        String[] names = entry.getAttributeValues(NAME);
        if (names == null) {
            out.barMembers(List.of(group), "name", entry.getDN(), directory.namespace());
            return;
        }
        Stream.of(names)
                .filter(name -> !name.isBlank())
                .forEach(name -> out.addTo(Principal.group(name).inNamespace(directory.namespace()), List.of(group)));
    }

    private List<Principal> membersOf(Entry entry, PlainAccounts accounts) throws LDAPException, IncompleteException {
        List<Principal> members = new ArrayList<>();
        for (Kind kind : List.of(NAMES, UNIQUE_NAMES)) {
            for (String value : valuesOf(entry, kind)) {
                String dn = normal(value);
                members.addAll(accounts.at(dn).orElseGet(() -> List.of(groupAt(dn))));
            }
        }
        valuesOf(entry, POSIX).forEach(name -> members.addAll(accounts.named(name)));
        if (entry.hasObjectClass(POSIX.objectClass())) {
            String number = entry.getAttributeValue(GROUP_NUMBER);
            if (number == null) {
                throw new IncompleteException("its " + GROUP_NUMBER + " cannot be read");
            }
            members.addAll(accounts.withPrimaryGroup(number));
        }
        return members;
    }

    private List<String> valuesOf(Entry entry, Kind kind) throws LDAPException, IncompleteException {
        List<String> values = new Values(session, kind.attribute()).of(entry);
        // The probe is valid both as a DN and as a user's name.
        if (values.isEmpty()
                && entry.hasObjectClass(kind.objectClass())
                && session.withholds(entry.getDN(), kind.attribute(), "cn=nobody")) {
            throw new IncompleteException("its " + kind.attribute() + " cannot be read");
        }
        return values;
    }

    /** In a namespace of its own, so that no {@code cn} can pass for it. */
    private Principal groupAt(String normalDn) {
        return Principal.group(normalDn)
                .inNamespace(directory.namespace() + " by DN")
                .unqualified();
    }

    private static String normal(String dn) throws IncompleteException {
        try {
            return DN.normalize(dn);
        } catch (LDAPException e) {
            throw new IncompleteException("its member " + dn + " is no DN");
        }
    }
}
