package dev.latchkey.sharepoint;

import dev.latchkey.access.Principal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns SharePoint's login names into the names that searchers have. All match in any case, as they do in SharePoint. */
record Claims(String namespace, Optional<String> directoryProvider, String siteAddress) {
    private static final int USER = 1;
    private static final int SITE_GROUP = 8;
    private static final String WINDOWS_USER = "i:0#.w|";
    private static final String WINDOWS_GROUP = "c:0+.w|";
    private static final Pattern INTERNAL_USERS = Pattern.compile("c:0-\\.f\\|rolemanager\\|spo-grid-all-users(/.*)?");
    private static final Pattern ANY_CLAIM = Pattern.compile("[ic]:0.*");
    private static final Pattern PROVIDERS_USER = Pattern.compile("i:0.\\.[fmt]\\|([^|]+)\\|(.*\\S.*)");
    private static final Pattern PROVIDERS_ROLE = Pattern.compile("c:0[-+]\\.[frt]\\|([^|]+)\\|(.*\\S.*)");
    private static final Pattern ENTRA_GROUP =
            Pattern.compile("c:0(?:t\\.c\\|tenant|o\\.c\\|federateddirectoryclaimprovider)\\|(\\S+)");

    /** The names of a user, a directory's group or a site group. */
    List<Principal> principalsOf(Entity member) throws UnreadableException {
        int type = member.number("PrincipalType");
        if (type == SITE_GROUP) {
            return List.of(siteGroup(member.number("Id")));
        }
        String login = member.text("LoginName");
        return type == USER ? user(login).stream().toList() : groups(login, member.textOrEmpty("Title"));
    }

    /** A site group goes by its ID, which outlasts a rename and is all that the change log tells of it. */
    Principal siteGroup(int id) {
        return Principal.group(String.valueOf(id)).inNamespace(namespace + '_' + siteAddress);
    }

    Optional<Principal> user(String login) {
        String name = login.startsWith(WINDOWS_USER) ? login.substring(WINDOWS_USER.length()) : login;
        if (name.isBlank()) {
            return Optional.empty();
        }
        Matcher provided = PROVIDERS_USER.matcher(name);
        return Optional.of(inDirectory(
                provided.matches() ? ofProvider(provided, Principal::user) : asWritten(name, Principal::user)));
    }

    /** A group that the host names. */
    Principal directoryGroup(String name) {
        return inDirectory(Principal.group(name));
    }

    private List<Principal> groups(String login, String title) {
        if (login.isBlank() || login.strip().equals(WINDOWS_GROUP)) {
            return List.of();
        }
        if (INTERNAL_USERS.matcher(login).matches()) {
            // Not Everyone, which a host may give to guests as well. The title will not do, as it is translated.
            return List.of(inDirectory(group(login)), directoryGroup("Everyone except external users"));
        }
        if (!login.startsWith(WINDOWS_GROUP)) {
            return List.of(inDirectory(group(login)));
        }
        Principal sid = inDirectory(Principal.group(login.substring(WINDOWS_GROUP.length())));
        // A title without a domain is a mere display name, which an unrelated group may have too.
        return title.contains("\\") ? List.of(sid, directoryGroup(title)) : List.of(sid);
    }

    private Principal group(String login) {
        Matcher role = PROVIDERS_ROLE.matcher(login);
        if (role.matches()) {
            return ofProvider(role, Principal::group);
        }
        Matcher entra = ENTRA_GROUP.matcher(login);
        if (entra.matches()) {
            return Principal.group(entra.group(1)).unqualified();
        }
        return switch (login) {
            case "c:0(.s|true" -> Principal.group("Everyone");
            case "c:0!.s|windows" -> Principal.group("NT AUTHORITY\\authenticated users");
            default -> asWritten(login, Principal::group);
        };
    }

    private Principal ofProvider(Matcher claim, Function<String, Principal> kind) {
        String provider = claim.group(1).toLowerCase(Locale.ROOT);
        return kind.apply(
                directoryProvider.equals(Optional.of(provider)) ? claim.group(2) : provider + ':' + claim.group(2));
    }

    /** A claim of an unknown kind stays whole, so that no part of it is taken for someone else's name. */
    private static Principal asWritten(String login, Function<String, Principal> kind) {
        return ANY_CLAIM.matcher(login).matches() ? kind.apply(login).unqualified() : kind.apply(login);
    }

    private Principal inDirectory(Principal principal) {
        return principal.inNamespace(namespace).ignoringCase();
    }
}
