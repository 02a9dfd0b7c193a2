package dev.latchkey.index;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;

/** An index that can also be read. Users search it through a {@code Searcher}, which decides what they may see. */
public interface SearchIndex extends IndexStore, Closeable {
    /** A value that is drawn when the index is created, by which crawl state knows the index it belongs to. */
    String id();

    /** The highest number that it was {@linkplain #commit(long) committed} under, or 0. Crawl state knows a restored copy by it. */
    long commitNumber() throws IOException;

    /** The folder in which crawl state may be kept beside the index; empty for an index in memory or on a server. */
    Optional<Path> folder();

    /** Whether it is on a server, where it outlasts this process. A crawler must then be given a state that does too. */
    default boolean isRemote() {
        return false;
    }

    /** Whether it was opened for searching only. */
    default boolean isReadOnly() {
        return false;
    }

    /** Removes from its files what is left there of the URLs that are erased as of the last commit, if it is able to. */
    default void purgeErased() throws IOException {}

    /**
     * Opens the vectors of a model for writing, and drops those of any other. They are closed with the index.
     *
     * @param wanted the URLs of the documents that are to be embedded
     * @throws IllegalArgumentException if this index keeps no vectors, as by default
     */
    default VectorStore vectors(String model, Predicate<String> wanted) throws IOException {
        throw new IllegalArgumentException("This index keeps no vectors, so it cannot have an embedder");
    }

    /** Copies the latest commit into a new folder, while writing and searching go on. */
    void backUp(Path folder) throws IOException;

    /** The index as of its latest commit. The caller closes it. */
    IndexSnapshot snapshot() throws IOException;
}
