package dev.latchkey.source;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.url.Url;
import java.util.Optional;
import java.util.Set;

/** One thing that a connector or a feed says. Saying it twice is the same as saying it once. */
public sealed interface Change
        permits Item,
                Change.Crawl,
                Change.Delete,
                Change.PutAcl,
                Change.DeleteAcl,
                Change.CloseAcl,
                Change.PutGroup,
                Change.Rejected {

    /**
     * A URL for the crawler to fetch. The item's metadata and display URL stay attached to it through later crawls.
     *
     * @param item its content and title are ignored, and {@code Access.PUBLIC} leaves its access to the crawl
     * @param immediately whether it has changed, and goes first in the queue
     * @param once whether a continuous crawl need not come back to it
     */
    record Crawl(Item item, boolean immediately, boolean once) implements Change {}

    /** The document is gone, whichever source gave it. A crawled one stays out until a source names it again. */
    record Delete(Url url) implements Change {}

    /** An ACL for a URL: for its document, if there is one, and for others to inherit from. */
    record PutAcl(Url url, Acl acl) implements Change {}

    /** Undoes a {@link PutAcl}. */
    record DeleteAcl(Url url) implements Change {}

    /**
     * Makes an earlier {@link PutAcl}, if there is one, deny everyone. To delete it would leave what inherits from it undecided,
     * for another rule to permit.
     */
    record CloseAcl(Url url) implements Change {}

    /** A group's members, in place of those that this source gave before. With none, the source withdraws them. */
    record PutGroup(Principal group, Set<Principal> members) implements Change {
        /** Copies the set. */
        public PutGroup {
            if (group.scope() != Principal.Scope.GROUP) {
                throw new IllegalArgumentException("Only a group has members, and the " + group + " is none");
            }
            members = Set.copyOf(members);
        }
    }

    /**
     * Something that exists but could not be read. It is reported, and its earlier version stays, even in a full pass. A group
     * that has none is stored with {@linkplain Principal#unknownMembers() unknown members}.
     *
     * @param url the document or ACL, if that much is known
     * @param group the group, if it is one
     * @param restriction what it was to restrict
     * @param access what it was to restrict that to, if so much could be read. The earlier version is closed to all unless it has
     *     this ACL, or for {@code SECURE} unless it is secure
     * @param cause why, in words
     */
    record Rejected(
            Optional<Url> url,
            Optional<Principal> group,
            Restriction restriction,
            Optional<Access> access,
            String cause)
            implements Change {

        /** One whose access could not be read. */
        public Rejected(Optional<Url> url, Optional<Principal> group, Restriction restriction, String cause) {
            this(url, group, restriction, Optional.empty(), cause);
        }

        /** What a rejected change may have said of access. */
        public enum Restriction {
            /** Nothing. */
            NONE,
            /** It is a document with its own access. */
            OWN,
            /** It is an ACL for a document that comes from elsewhere, or for others to inherit. */
            GIVEN
        }
    }
}
