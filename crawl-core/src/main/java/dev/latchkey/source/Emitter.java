package dev.latchkey.source;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Takes what a connector or a feed says, from one thread. Whatever it throws must end the pass: let it through. */
@FunctionalInterface
public interface Emitter {
    /** The last things that a pass emits, to the same emitter. */
    @FunctionalInterface
    interface Ending {
        void emit() throws IOException;
    }

    /** Some of a pass, which emits to the same emitter. */
    @FunctionalInterface
    interface Listing<E extends Exception> {
        void emit() throws IOException, E;
    }

    /** Looks once more for documents that a full pass has not listed. */
    @FunctionalInterface
    interface Recheck {
        /**
         * Emits those of some documents that still exist, to the same emitter, or {@linkplain #reject rejects} them. It must also emit the
         * ACLs and groups that they name, unless the pass has: a group that is left out is deleted, and then denies nobody.
         */
        void lookFor(List<String> urls) throws IOException;
    }

    /** Takes a change, such as an {@link Item}. One that cannot be indexed is reported, and throws nothing, unless its body asks for a pause or cannot log in. */
    void emit(Change change) throws IOException;

    /**
     * Runs a listing whose bodies may be opened on other threads and after {@link #emit} has returned, up to {@code max} at once. With
     * one, each is opened as outside this call. Changes and checkpoints still take effect in the order of their emission. When this
     * returns or throws, no body is open, and none will be opened.
     *
     * <p>If a body asks for a pause or cannot log in, a later call of this emitter throws that, or else this one. What was emitted after
     * that body is then dropped, and the threads that read its bodies are interrupted.
     */
    default <E extends Exception> void withOpenBodies(int max, Listing<E> listing) throws IOException, E {
        listing.emit();
    }

    /**
     * Notes that a later pass may start from here. From this text, the connector must emit all that it has not emitted so far,
     * and all that has changed since. It is saved only once the index has committed what came before.
     */
    default void checkpoint(String checkpoint) throws IOException {}

    /**
     * The last checkpoint that an earlier pass gave for this index, even if this pass is a full one, or starts from an earlier
     * checkpoint to come back to a body. It tells what the index holds, and is no place to start from.
     */
    default Optional<String> lastCheckpoint() {
        return Optional.empty();
    }

    /**
     * Has a full pass confirm each absence, for a repository whose listings can skip a document. After {@code traverse} has returned, the
     * recheck gets the URLs of the documents that the pass is about to delete, up to a hundred at a time. What it does not emit is deleted. If it throws,
     * the pass fails, and deletes no more. Call this in every pass, since a full pass may go on from a checkpoint.
     */
    default void beforeDeletions(Recheck recheck) {}

    /**
     * Puts something off until the pass has ended and has deleted what it left out, such as to open an ACL over documents that may be
     * gone. If the pass fails or the process dies before then, it is dropped. An emitter that deletes nothing runs it at once.
     */
    default void afterDeletions(Ending ending) throws IOException {
        ending.emit();
    }

    /** Emits a {@link Change.Delete}. */
    default void delete(String url) throws IOException {
        emit(new Change.Delete(Url.of(url)));
    }

    /** Emits a {@link Change.PutAcl}. */
    default void putAcl(String url, Acl acl) throws IOException {
        emit(new Change.PutAcl(Url.of(url), acl));
    }

    /** Emits a {@link Change.PutGroup}. */
    default void putGroup(Principal group, Collection<Principal> members) throws IOException {
        emit(new Change.PutGroup(group, Set.copyOf(members)));
    }

    /** Withdraws the members that this source gave to a group. Those that other sources gave stay. */
    default void deleteGroup(Principal group) throws IOException {
        putGroup(group, Set.of());
    }

    /** Emits a {@link Change.Rejected} for a document. */
    default void reject(String url, String cause) throws IOException {
        emit(new Change.Rejected(Url.parse(url), Optional.empty(), Change.Rejected.Restriction.NONE, cause));
    }
}
