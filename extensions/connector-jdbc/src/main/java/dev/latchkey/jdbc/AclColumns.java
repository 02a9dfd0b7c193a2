package dev.latchkey.jdbc;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import java.sql.SQLDataException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The columns that name who may read a row, and who may not. Immutable. */
public final class AclColumns {
    private record Role(Principal.Scope scope, boolean permits) {}

    private final Map<String, Role> roles;
    private final boolean eachRequired;
    private final String delimiter;
    private final String namespace;
    private final boolean caseSensitive;

    private AclColumns(
            Map<String, Role> roles, boolean eachRequired, String delimiter, String namespace, boolean caseSensitive) {
        this.roles = roles;
        this.eachRequired = eachRequired;
        this.delimiter = delimiter;
        this.namespace = namespace;
        this.caseSensitive = caseSensitive;
    }

    /** No columns yet. A value is an array, or a list with commas. */
    public static AclColumns none() {
        return new AclColumns(Map.of(), true, ",", Principal.DEFAULT_NAMESPACE, true);
    }

    /** Whichever are there of {@code GSA_PERMIT_USERS}, {@code GSA_PERMIT_GROUPS}, {@code GSA_DENY_USERS} and {@code GSA_DENY_GROUPS}. */
    public static AclColumns gsa() {
        AclColumns all = none().permitUsers("gsa_permit_users")
                .permitGroups("gsa_permit_groups")
                .denyUsers("gsa_deny_users")
                .denyGroups("gsa_deny_groups");
        return new AclColumns(all.roles, false, all.delimiter, all.namespace, true);
    }

    /** Adds a column of users who may read. */
    public AclColumns permitUsers(String column) {
        return with(column, new Role(Principal.Scope.USER, true));
    }

    /** Adds a column of groups that may read. */
    public AclColumns permitGroups(String column) {
        return with(column, new Role(Principal.Scope.GROUP, true));
    }

    /** Adds a column of users who may not. */
    public AclColumns denyUsers(String column) {
        return with(column, new Role(Principal.Scope.USER, false));
    }

    /** Adds a column of groups that may not. */
    public AclColumns denyGroups(String column) {
        return with(column, new Role(Principal.Scope.GROUP, false));
    }

    /** Sets the plain text between the names in one value; empty for one name to a value. */
    public AclColumns delimiter(String delimiter) {
        return new AclColumns(roles, eachRequired, delimiter, namespace, caseSensitive);
    }

    /** Puts the names into a namespace. */
    public AclColumns namespace(String namespace) {
        return new AclColumns(roles, eachRequired, delimiter, namespace, caseSensitive);
    }

    /** Matches the names in any case. */
    public AclColumns ignoringCase() {
        return new AclColumns(roles, eachRequired, delimiter, namespace, false);
    }

    @Override
    public String toString() {
        return List.of(roles, delimiter, namespace, caseSensitive).toString();
    }

    Set<String> labels() {
        return roles.keySet();
    }

    /** A misspelt column could be a deny, so one that looks meant for the ACL and is not known is refused. */
    void check(Columns columns, boolean allAreForTheAcl) {
        if (eachRequired) {
            columns.require(labels());
        }
        for (String label : columns.labels()) {
            if (!roles.containsKey(label) && (allAreForTheAcl || label.matches("gsa_(?!action$|timestamp$).*"))) {
                throw new IllegalArgumentException(
                        "The column " + label + " is not among the ACL's columns " + labels());
            }
        }
        if (columns.labels().stream().noneMatch(roles::containsKey)) {
            throw new IllegalArgumentException(
                    "None of the ACL's columns " + labels() + " is among " + columns.labels());
        }
    }

    /** Throws if a value cannot be read or names no possible principal, since the ACL could then lack a deny. */
    void addTo(Acl.Builder acl, Row row) throws SQLDataException {
        for (Map.Entry<String, Role> column : roles.entrySet()) {
            List<Principal> named =
                    principalsIn(row, column.getKey(), column.getValue().scope());
            if (column.getValue().permits()) {
                acl.permit(named);
            } else {
                acl.deny(named);
            }
        }
    }

    private List<Principal> principalsIn(Row row, String label, Principal.Scope scope) throws SQLDataException {
        if (row.unreadable().contains(label)) {
            throw new SQLDataException("the driver cannot read its ACL's column " + label);
        }
        try {
            return row.all(label).stream()
                    .flatMap(value -> delimiter.isEmpty()
                            ? Stream.of(value)
                            : Stream.of(value.split(Pattern.quote(delimiter), -1)))
                    .filter(name -> !name.isBlank())
                    .map(name -> new Principal(scope, name, namespace, caseSensitive, true))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new SQLDataException("its ACL's column " + label + " has a bad name (" + e.getMessage() + ")", e);
        }
    }

    private AclColumns with(String column, Role role) {
        Map<String, Role> more = new LinkedHashMap<>(roles);
        if (more.put(Columns.fold(column), role) != null) {
            throw new IllegalArgumentException("The column " + column + " has a part in the ACL already");
        }
        return new AclColumns(more, eachRequired, delimiter, namespace, caseSensitive);
    }
}
