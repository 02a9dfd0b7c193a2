package dev.latchkey.smb;

import dev.latchkey.access.Acl;
import dev.latchkey.access.AclChain;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.OrderedAcl;
import dev.latchkey.smb.internal.Dacl;
import dev.latchkey.smb.internal.SmbClient;
import dev.latchkey.smb.internal.SmbPath;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Joins a file's permissions with its share's. What it learns of a server holds until it is replaced. Thread-safe. */
final class SharePermissions {
    /** The server does not tell them to this account. */
    static final class UnreadableException extends IOException {
        private UnreadableException(String cause) {
            super(cause);
        }
    }

    /** What one account has seen of a share or server; another may see less. */
    private record View(SmbClient client, String place) {}

    private final String namespace;
    private final Map<String, Acl> stated;
    private final Map<View, Optional<Acl>> gates = new ConcurrentHashMap<>();
    private final Map<View, Trustees> trustees = new ConcurrentHashMap<>();

    SharePermissions(String namespace, Map<String, Acl> stated) {
        this.namespace = namespace;
        this.stated = stated;
    }

    /** Share names ignore case. */
    static String keyOf(SmbPath top) {
        return top.url(true).toString().toLowerCase(Locale.ROOT);
    }

    AclChain.Result of(Route route) throws IOException {
        Acl gate = gateOf(route)
                .orElseThrow(() -> new UnreadableException(
                        "the permissions of the share " + route.share().top().url(true)
                                + " cannot be read. The account needs the right to administer shares: on Windows as one of"
                                + " Administrators or Server Operators, on Samba as root. Or state them with"
                                + " SmbFetcher.builder().shareAcl(...)"));
        Dacl own =
                route.file().permissions().orElseThrow(() -> new UnreadableException("its permissions cannot be read"));
        Url node = Url.of(keyOf(route.share().top()) + "?shareAcl");
        return AclChain.below(node, gate).endingIn(rightsIn(own, route));
    }

    private Optional<Acl> gateOf(Route route) throws IOException {
        View view = new View(route.client(), keyOf(route.share().top()));
        Optional<Acl> gate = gates.get(view);
        if (gate == null) {
            gate = stated.containsKey(view.place())
                    ? Optional.of(asGate(stated.get(view.place())))
                    : route.share()
                            .services()
                            .sharePermissions()
                            .map(dacl -> rightsIn(dacl, route).asGate().build());
            gates.put(view, gate);
        }
        return gate;
    }

    private OrderedAcl rightsIn(Dacl dacl, Route route) {
        Trustees ofServer = trustees.computeIfAbsent(
                new View(route.client(), route.path().server()), view -> new Trustees(namespace));
        return ReadRights.of(
                dacl, ofServer.of(ReadRights.sidsIn(dacl), route.share().services()));
    }

    private static Acl asGate(Acl acl) {
        return Acl.builder()
                .permit(acl.permits())
                .deny(acl.denies())
                .inheritance(Inheritance.AND_BOTH_PERMIT)
                .build();
    }
}
