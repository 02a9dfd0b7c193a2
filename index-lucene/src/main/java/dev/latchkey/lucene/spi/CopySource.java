package dev.latchkey.lucene.spi;

import dev.latchkey.query.Facet;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** What {@link CopyGroups} asks of an index about one selection. A match is a document that the query finds and the reader may see. */
public interface CopySource {
    /**
     * A document that may have copies.
     *
     * @param access a text that is equal for documents with the same access in force
     * @param fingerprint see {@link DocumentKeys#fingerprintOf}
     */
    record Candidate(Url url, String access, long fingerprint, CopyTraits traits) {}

    /** The first matches that are {@linkplain CopyTraits#isVariantAt variants}, in the order of their URLs' bytes. */
    List<Candidate> variants(int max) throws IOException;

    /** Visits the matches that have any of some fingerprints. */
    void forEachMatchWith(Set<Long> fingerprints, Consumer<Candidate> visitor) throws IOException;

    /** The documents at some URLs, be they matches or not. */
    List<Candidate> documentsAt(Set<Url> urls) throws IOException;

    /** The values that the documents at some URLs have for a facet. One without any may be left out. */
    Map<Url, Set<String>> valuesAt(Set<Url> urls, Facet facet) throws IOException;

    /** See {@link dev.latchkey.index.IndexSnapshot#inlinks}. */
    Map<Url, Integer> inlinks(Collection<Url> targets, int max) throws IOException;
}
