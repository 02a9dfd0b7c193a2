package dev.latchkey.index;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** An index that can also be read. Users search it through a {@code Searcher}, which decides what they may see. */
public interface SearchIndex extends IndexSink, Closeable {
    /** A value that is drawn when the index is created, by which crawl state knows the index it belongs to. */
    String id();

    /** The folder in which crawl state may be kept beside the index; empty for an index in memory. */
    Optional<Path> folder();

    /** Copies the latest commit into a new folder, while writing and searching go on. */
    void backUp(Path folder) throws IOException;

    /** The index as of its latest commit. The caller closes it. */
    IndexSnapshot snapshot() throws IOException;
}
