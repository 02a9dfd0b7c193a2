package dev.latchkey.ldap;

import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPException;
import dev.latchkey.access.MatchKeys;
import dev.latchkey.access.Principal;
import dev.latchkey.auth.ldap.spi.DirectorySetup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The names of a directory's accounts, by each way in which a group of the standard schemas can point to one. */
final class PlainAccounts {
    static final String GROUP_NUMBER = "gidNumber";

    private final DirectorySetup directory;
    private final Map<String, List<String>> byDn = new HashMap<>();
    private final Map<String, List<String>> byName = new HashMap<>();
    private final Map<String, List<String>> byPrimaryGroup = new HashMap<>();
    private final Set<String> ambiguous = new HashSet<>();

    private PlainAccounts(DirectorySetup directory) {
        this.directory = directory;
    }

    static PlainAccounts read(Session session, DirectorySetup directory, GroupWriter out)
            throws LDAPException, IOException {
        PlainAccounts accounts = new PlainAccounts(directory);
        Set<String> taken = new HashSet<>();
        String attribute = directory.userAttribute();
        session.list(
                directory.base(),
                Filter.present(attribute),
                List.of(attribute, GROUP_NUMBER),
                entry -> accounts.add(entry, taken, out));
        return accounts;
    }

    /** Empty if that is no account. */
    Optional<List<Principal>> at(String normalDn) {
        return Optional.ofNullable(byDn.get(normalDn)).map(this::users);
    }

    /** {@code memberUid} is matched with case, and may outlive its account. */
    List<Principal> named(String name) {
        return users(byName.getOrDefault(name, List.of()));
    }

    List<Principal> withPrimaryGroup(String number) {
        return users(byPrimaryGroup.getOrDefault(number, List.of()));
    }

    private void add(Entry entry, Set<String> taken, GroupWriter out) throws LDAPException, IOException {
        List<String> names = Stream.ofNullable(entry.getAttributeValues(directory.userAttribute()))
                .flatMap(Stream::of)
                .filter(name -> !name.isBlank())
                .toList();
        if (names.isEmpty()) {
            out.report("The name of " + entry.getDN() + " cannot be read, so it is in no group");
        }
        byDn.put(entry.getParsedDN().toNormalizedString(), names);
        for (String name : names) {
            byName.put(name, names);
            if (!taken.add(keyOf(name)) && ambiguous.add(keyOf(name))) {
                out.report("More than one account is named " + name + ", so that name sees no secure document");
                out.bar(List.of(user(name)), directory.namespace(), "more than one account has their name");
            }
        }
        Optional.ofNullable(entry.getAttributeValue(GROUP_NUMBER))
                .ifPresent(number -> byPrimaryGroup
                        .computeIfAbsent(number, key -> new ArrayList<>())
                        .addAll(names));
    }

    private List<Principal> users(List<String> names) {
        return names.stream()
                .filter(name -> ambiguous.isEmpty() || !ambiguous.contains(keyOf(name)))
                .map(this::user)
                .toList();
    }

    private String keyOf(String name) {
        return MatchKeys.ofEntry(user(name)).get(0);
    }

    private Principal user(String name) {
        return Principal.user(name).inNamespace(directory.namespace()).ignoringCase();
    }
}
