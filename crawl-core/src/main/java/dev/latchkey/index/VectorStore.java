package dev.latchkey.index;

import dev.latchkey.document.Document;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps the vectors that one model has made of an index's passages. They are derived from its committed documents, and written
 * apart from those. A document's vectors count only while it has the text that they were made from, whatever happens to its access.
 *
 * <p>One thread writes. Any may ask for the {@link #backlogSize()}.
 */
public interface VectorStore {
    /**
     * A document that is to be embedded.
     *
     * @param version stands for its text, in a form that only the store reads
     */
    record Text(Document document, String version) {}

    /**
     * The vector of one passage.
     *
     * @param start the index in the document's text of its first character
     * @param end the index after its last character
     * @param key a short text that is equal for passages whose vectors are
     */
    record Entry(int start, int end, String key, Embedding embedding) {}

    /** How many documents are to be embedded, and have no vectors for their present text. */
    long backlogSize() throws IOException;

    /** Some of those documents, in any order. One that was {@linkplain #put put} is among them until the next commit. */
    List<Url> backlog(Set<Url> except, int limit) throws IOException;

    /** The document at a URL as of the index's latest commit; empty if it has gone. */
    Optional<Text> read(Url url) throws IOException;

    /** The committed vectors that it has for some keys, also of texts that have changed since. */
    Map<String, Embedding> find(Set<String> keys) throws IOException;

    /**
     * Replaces the vectors at a document's URL, perhaps with none. It does nothing if the URL has been erased since it was read.
     *
     * @throws IllegalArgumentException if they have other dimensions than the model's earlier ones
     */
    void put(Text text, List<Entry> passages) throws IOException;

    /** Like {@link #put}, for only some of a document's vectors. They can be {@linkplain #find found}, but it stays in the backlog. */
    void putUnfinished(Text text, List<Entry> passages) throws IOException;

    /** Makes what was put durable, and visible to the searches that start afterwards. */
    void commit() throws IOException;

    /** Drops the vectors of documents that have gone. */
    void sweep() throws IOException;
}
