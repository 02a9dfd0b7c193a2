package dev.latchkey.sharepoint;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.source.Change;
import dev.latchkey.source.Emitter;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Collection;

/**
 * Writes SharePoint's permissions as ACL nodes.
 *
 * <p>The log tells of a deleted folder, and not of what was in it. So each container has a <em>place</em>, an empty node below
 * its parent's, and every chain leads through the places to the top node, which holds the policy and the administrators. To close
 * one place denies everything below it, even what has permissions of its own. A missing one would leave that to other rules.
 *
 * <pre>
 * item -> inheriting folders -> readers -> overseers -> places of folders, list and sites -> top -> restriction, if any
 * </pre>
 */
record AclNodes(Emitter out) {
    /** The policy's denies and the restriction beat everything, even an administrator's rights. */
    void putTop(Settings settings, Collection<Principal> administrators) throws IOException {
        Key site = settings.site().key();
        Acl policy = settings.policy();
        Acl.Builder top = Acl.builder()
                .deny(policy.denies().stream().map(Principal::ignoringCase).toList())
                .permit(policy.permits().stream().map(Principal::ignoringCase).toList())
                .permit(administrators)
                .inheritance(Inheritance.PARENT_OVERRIDES);
        if (!settings.admitted().isEmpty()) {
            Acl restriction = Acl.builder()
                    .permit(settings.admitted())
                    .inheritance(Inheritance.AND_BOTH_PERMIT)
                    .build();
            out.putAcl(restrictionOf(site), restriction);
            top.inheritFrom(restrictionOf(site));
        }
        out.putAcl(placeOf(site), top.build());
    }

    void putPlace(Key key, Key parent) throws IOException {
        out.putAcl(placeOf(key), below(placeOf(parent)).build());
    }

    /** For a list, or a folder or item with permissions of its own. They hold while its place is open. */
    void putReaders(Key key, Audience audience, Scope scope) throws IOException {
        Acl overseers = below(placeOf(key))
                .permit(scope.overseers())
                .inheritance(Inheritance.PARENT_OVERRIDES)
                .build();
        Acl readers = below(overseersOf(key))
                .permit(scope.readers())
                .inheritance(audience.inheritance())
                .build();
        out.putAcl(overseersOf(key), overseers);
        out.putAcl(audience.nodeOf(key), readers);
    }

    /** For a folder with its parent's permissions. */
    void putInheriting(Key key, Key parent, Audience audience) throws IOException {
        putPlace(key, parent);
        out.putAcl(audience.nodeOf(key), below(audience.nodeOf(parent)).build());
    }

    /**
     * Gives an attachment its item's readers, and returns its ACL. Each one's place is below that of the one before, so that to
     * close the first that is gone hides the rest, however many there once were.
     */
    Acl putAttachment(Key item, int number, Acl ofItem) throws IOException {
        Acl.Builder place = number == 1
                ? below(ofItem.inheritFrom().orElseThrow().toString()).permit(ofItem.permits())
                : below(placeOf(item.attachment(number - 1)));
        out.putAcl(placeOf(item.attachment(number)), place.build());
        return Acl.builder().inheritFrom(placeOf(item.attachment(number))).build();
    }

    /** Enough to hide everything below a site, list or attachment, since no chain goes round those. */
    void closePlace(Key key) throws IOException {
        close(placeOf(key));
    }

    /** Hides everything below a folder or item. */
    void closeAll(Key item) throws IOException {
        closePlace(item);
        closePlace(item.attachment(1));
        close(overseersOf(item));
        for (Audience audience : Audience.values()) {
            close(audience.nodeOf(item));
        }
    }

    /** For a list or folder that may never have had nodes, though what it holds is emitted. */
    void putClosed(Key key, Audience audience) throws IOException {
        out.putAcl(placeOf(key), Acl.nobody());
        out.putAcl(audience.nodeOf(key), Acl.nobody());
    }

    /** For a site or list that may never have had a place, though what it holds is emitted. */
    void putClosedPlace(Key key) throws IOException {
        out.putAcl(placeOf(key), Acl.nobody());
    }

    /** Hides the items that still follow another setting of a list. */
    void closeOtherAudiences(Key list, Audience current) throws IOException {
        for (Audience audience : Audience.values()) {
            if (audience != current) {
                close(audience.nodeOf(list));
            }
        }
    }

    private void close(String node) throws IOException {
        out.emit(new Change.CloseAcl(Url.of(node)));
    }

    private static Acl.Builder below(String parent) {
        return Acl.builder().inheritFrom(parent).inheritance(Inheritance.CHILD_OVERRIDES);
    }

    private static String placeOf(Key key) {
        return key.url() + "?place";
    }

    private static String restrictionOf(Key site) {
        return site.url() + "?restriction";
    }

    private static String overseersOf(Key key) {
        return key.url() + "?overseers";
    }
}
