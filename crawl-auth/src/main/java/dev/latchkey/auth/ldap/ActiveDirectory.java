package dev.latchkey.auth.ldap;

import com.unboundid.ldap.sdk.DN;
import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPConnection;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.ResultCode;
import com.unboundid.ldap.sdk.SearchResultEntry;
import dev.latchkey.access.Principal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes a user's groups from {@code tokenGroups}: the security groups of a login, with the nested ones and the primary one. */
record ActiveDirectory(DN base, String domain) implements Layout {
    private static final String NAME = "sAMAccountName";
    private static final String SID = "objectSid";
    private static final String FLAGS = "userAccountControl";
    private static final String GROUPS = "tokenGroups";
    private static final int DISABLED = 2;
    private static final String BUILTIN = "S-1-5-32-";

    /** What Windows adds to every login over the network. */
    private static final List<String> WELL_KNOWN = List.of(
            "Everyone", "S-1-1-0",
            "NT AUTHORITY\\Authenticated Users", "S-1-5-11",
            "NT AUTHORITY\\NETWORK", "S-1-5-2",
            "NT AUTHORITY\\This Organization", "S-1-5-15");

    @Override
    public Optional<Account> find(LDAPConnection connection, String name) throws LDAPException {
        Optional<SearchResultEntry> entry = Optional.empty();
        for (Filter term : termsFor(name.replace('/', '\\'))) {
            if (entry.isEmpty()) {
                entry = Layout.only(
                        connection, base, Filter.and(Filter.equals("objectClass", "user"), term), NAME, SID, FLAGS);
            }
        }
        return entry.filter(user -> user.hasAttribute(NAME) && user.hasAttribute(SID))
                .map(user -> new Account(user.getDN(), domain + '\\' + user.getAttributeValue(NAME), user));
    }

    @Override
    public List<Principal> principalsOf(LDAPConnection connection, Account account) throws LDAPException {
        if ((Objects.requireNonNullElse(account.entry().getAttributeValueAsInteger(FLAGS), 0) & DISABLED) != 0) {
            throw new LDAPException(ResultCode.AUTHORIZATION_DENIED, "the account " + account.name() + " is disabled");
        }
        List<byte[]> sids = groupSidsOf(connection, account);
        List<Principal> principals = new ArrayList<>();
        principals.add(Principal.user(sidOf(account.entry())));
        principals.add(Principal.user(account.entry().getAttributeValue(NAME) + '@' + dnsDomain()));
        WELL_KNOWN.forEach(name -> principals.add(Principal.group(name)));
        sids.forEach(sid -> principals.add(Principal.group(Sid.toText(sid))));
        List<Filter> terms = sids.stream().map(sid -> Filter.equals(SID, sid)).toList();
        for (SearchResultEntry group : Layout.anyOf(connection, domainRoot(), terms, NAME, SID)) {
            namesOf(group).forEach(name -> principals.add(Principal.group(name)));
        }
        return principals;
    }

    /** The account name comes first: Kerberos vouches for that, and a principal name can be set to imitate another. */
    private List<Filter> termsFor(String name) {
        int slash = name.indexOf('\\');
        int at = name.lastIndexOf('@');
        if (slash >= 0) {
            return inOwnDomain(name.substring(0, slash), name.substring(slash + 1));
        }
        if (at < 0) {
            return inOwnDomain(domain, name);
        }
        List<Filter> implicit = inOwnDomain(name.substring(at + 1), name.substring(0, at));
        return Stream.concat(implicit.stream(), Stream.of(Filter.equals("userPrincipalName", name)))
                .toList();
    }

    private List<Filter> inOwnDomain(String typedDomain, String account) {
        return typedDomain.equalsIgnoreCase(domain) || typedDomain.equalsIgnoreCase(dnsDomain())
                ? List.of(Filter.equals(NAME, account))
                : List.of();
    }

    private static List<byte[]> groupSidsOf(LDAPConnection connection, Account account) throws LDAPException {
        SearchResultEntry entry = connection.getEntry(account.dn(), GROUPS);
        if (entry == null || !entry.hasAttribute(GROUPS)) {
            throw new LDAPException(
                    ResultCode.INSUFFICIENT_ACCESS_RIGHTS,
                    "tokenGroups cannot be read: add the account that searches to Windows Authorization Access Group");
        }
        return List.of(entry.getAttributeValueByteArrays(GROUPS));
    }

    private List<String> namesOf(SearchResultEntry group) {
        String name = group.getAttributeValue(NAME);
        if (name == null) {
            return List.of();
        }
        return sidOf(group).startsWith(BUILTIN)
                ? List.of("BUILTIN\\" + name)
                : List.of(domain + '\\' + name, dnsDomain() + '\\' + name);
    }

    private static String sidOf(SearchResultEntry entry) {
        return Sid.toText(Objects.requireNonNull(entry.getAttributeValueBytes(SID)));
    }

    /** Users may be confined to a unit, but their groups lie anywhere in the domain. */
    private DN domainRoot() {
        return new DN(Stream.of(base.getRDNs())
                .filter(part -> part.hasAttribute("dc"))
                .toList());
    }

    private String dnsDomain() {
        return Stream.of(domainRoot().getRDNs())
                .map(part -> part.getAttributeValues()[0])
                .collect(Collectors.joining("."));
    }
}
