package dev.latchkey.state;

import java.io.IOException;
import java.util.Optional;

/** Ties a crawl state to one index, and to the last commit that both know of. Thread-safe. */
public interface Binding {
    /**
     * Where the state stands.
     *
     * @param indexId the index that it describes; empty if it is new, or has been unbound
     * @param commitNumber the index's last commit that it knows of; 0 for a state of format 1, whose commits had no numbers
     * @param lastToken the highest fencing token that it has issued. An index with a higher commit number is newer than the state
     */
    record Position(Optional<String> indexId, long commitNumber, long lastToken) {}

    /**
     * Declares which index this process writes.
     *
     * @throws IOException if other processes are using the state with another index
     */
    void join(String indexId) throws IOException;

    /** Where the state stands now. */
    Position position() throws IOException;

    /** Issues a fencing token, to number a commit with. It is higher than all earlier tokens, and than this number. */
    long nextToken(long above) throws IOException;

    /** Notes that the state describes an index as of a commit. For the same index, the number never falls. */
    void bind(Optional<String> indexId, long commitNumber) throws IOException;

    /**
     * Stops trusting what was written after a commit, because the index has gone back to it. Those entries become pending, and
     * those copies are in doubt. All pages are due, and all sources start over. A given ACL that a document has replaced since is
     * forgotten: as pending it would be closed, and nobody would give it again.
     */
    void rollBackTo(long commitNumber) throws IOException;

    /**
     * Forgets the index, with its documents and copies. The other entries become pending, since a new index must not show what they
     * restricted. All pages are due, and all sources start over.
     */
    void unbind() throws IOException;

    /** As {@link #unbind}, and forgets all entries too. */
    void clear() throws IOException;
}
