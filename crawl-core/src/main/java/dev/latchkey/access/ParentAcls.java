package dev.latchkey.access;

import dev.latchkey.url.Url;
import java.util.Optional;
import java.util.function.Function;

/** Where an {@link AclGraph} reads the ACLs that others inherit from, such as one commit of an index. */
public interface ParentAcls {
    /** What an index needs to tell whether another of its commits has the same ACL at the same URL. */
    interface Version {}

    /** The ACL at a URL. */
    record Parent(Acl acl, Version version) {}

    /** Empty if the URL holds no ACL. */
    Optional<Parent> at(Url url);

    /** Whether the URL that an earlier or a later commit has read a version from holds the same ACL here. False is always safe. */
    boolean isCurrent(Version version);

    /** Asks a function, and takes nothing over from another commit. */
    static ParentAcls of(Function<Url, Optional<Acl>> acls) {
        Version unknown = new Version() {};
        return new ParentAcls() {
            @Override
            public Optional<Parent> at(Url url) {
                return acls.apply(url).map(acl -> new Parent(acl, unknown));
            }

            @Override
            public boolean isCurrent(Version version) {
                return false;
            }
        };
    }
}
