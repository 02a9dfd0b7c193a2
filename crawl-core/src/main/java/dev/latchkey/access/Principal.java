package dev.latchkey.access;

import java.util.Locale;
import java.util.Optional;

/**
 * A user or a group, as an ACL or an identity names it.
 *
 * <p>{@code corp\ann}, {@code corp/ann}, {@code ann@corp} and {@code ann@corp.example.com} match each other. Two full
 * DNS domains match only if they are equal, and plain {@code ann} matches none of these. No name is special: {@code
 * Everyone} is a group like any other.
 *
 * @param scope whether this is a user or a group; one never matches the other
 * @param name the name as written, with its domain if it has one
 * @param namespace keeps apart equal names from different directories
 * @param caseSensitive whether an ACL entry for this principal needs the same case in name, domain and namespace
 * @param qualified whether a backslash, slash or at sign in the name sets off a domain
 */
public record Principal(Scope scope, String name, String namespace, boolean caseSensitive, boolean qualified) {
    /** The namespace of principals that state none. */
    public static final String DEFAULT_NAMESPACE = "Default";

    private static final char NO_BREAK_SPACE = '\u00A0';
    private static final String BARRED = "latchkey:barred:";

    /** What a principal stands for. */
    public enum Scope {
        USER,
        GROUP
    }

    /** Trims the name and the namespace, and refuses blank ones. A no-break space, as pasted text has, becomes a plain one. */
    public Principal {
        name = name.replace(NO_BREAK_SPACE, ' ').strip();
        namespace = namespace.replace(NO_BREAK_SPACE, ' ').strip();
        if (name.isEmpty() || namespace.isEmpty()) {
            throw new IllegalArgumentException("A user or group needs a name and a namespace that are not blank");
        }
        if (hasLoneSurrogate(name) || hasLoneSurrogate(namespace)) {
            throw new IllegalArgumentException(
                    "A user's or group's name has half of a surrogate pair, which cannot be stored");
        }
    }

    /** A user in the default namespace, matched with case. */
    public static Principal user(String name) {
        return new Principal(Scope.USER, name, DEFAULT_NAMESPACE, true, true);
    }

    /** A group in the default namespace, matched with case. */
    public static Principal group(String name) {
        return new Principal(Scope.GROUP, name, DEFAULT_NAMESPACE, true, true);
    }

    /**
     * A group whose members see no secure document, such as disabled accounts. Merely to take someone out of their groups
     * would lift the denies of those too. Each reason is a group of its own, and {@code explain} gives it.
     */
    public static Principal barred(String reason) {
        return group(BARRED + reason).unqualified();
    }

    /**
     * Stands for the members of a stored group that could not be read. Anyone may then be in that group and in those above it, so
     * an entry that denies one of them denies everyone. It makes no entry permit anyone.
     */
    public static Principal unknownMembers() {
        return user("unknown members").inNamespace("latchkey:reserved");
    }

    /** This principal in another namespace. */
    public Principal inNamespace(String namespace) {
        return new Principal(scope, name, namespace, caseSensitive, qualified);
    }

    /** This principal as an ACL entry that matches in any case, as Windows names do. */
    public Principal ignoringCase() {
        return new Principal(scope, name, namespace, false, qualified);
    }

    /** This principal with its whole text as the name, such as the group {@code Sales/Marketing}. */
    public Principal unqualified() {
        return new Principal(scope, name, namespace, caseSensitive, false);
    }

    /** What precedes a backslash or slash, or else follows an at sign; empty if there is none. */
    public String domain() {
        int separator = separator();
        if (separator < 0) {
            return "";
        }
        return name.charAt(separator) == '@' ? name.substring(separator + 1) : name.substring(0, separator);
    }

    /** The name without its {@link #domain()}. */
    public String account() {
        int separator = separator();
        return separator >= 0 && name.charAt(separator) == '@'
                ? name.substring(0, separator)
                : name.substring(separator + 1);
    }

    /** Empty unless it is a {@linkplain #barred barred} group. */
    Optional<String> reasonForBar() {
        return name.startsWith(BARRED) ? Optional.of(name.substring(BARRED.length())) : Optional.empty();
    }

    private static boolean hasLoneSurrogate(String text) {
        for (int index = 0; index < text.length(); index = text.offsetByCodePoints(index, 1)) {
            if (Character.getType(text.codePointAt(index)) == Character.SURROGATE) {
                return true;
            }
        }
        return false;
    }

    private int separator() {
        int slash = name.indexOf('\\') >= 0 ? name.indexOf('\\') : name.indexOf('/');
        return !qualified ? -1 : slash >= 0 ? slash : name.indexOf('@');
    }

    @Override
    public String toString() {
        return scope.name().toLowerCase(Locale.ROOT)
                + ' '
                + name
                + (namespace.equals(DEFAULT_NAMESPACE) ? "" : " in namespace " + namespace);
    }
}
