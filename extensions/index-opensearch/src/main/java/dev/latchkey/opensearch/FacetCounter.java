package dev.latchkey.opensearch;

import dev.latchkey.lucene.spi.Commonest;
import dev.latchkey.lucene.spi.DocumentKeys;
import dev.latchkey.query.Facet;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.BytesRef;

/** Finds a facet's commonest values among some documents, in one pass over their buckets. It is used once. */
final class FacetCounter {
    private final Buckets buckets;
    private final String prefix;
    private final Commonest best;

    // The value whose fingerprints are being counted.
    private String current = "";
    private long fingerprints;

    FacetCounter(PointInTime records, Clause documents, Facet facet, int max) {
        this.buckets = new Buckets(records, documents, Fields.VALUES);
        this.prefix = DocumentKeys.prefixOf(facet);
        this.best = new Commonest(max);
    }

    /** The values that the most documents have. */
    List<Facet.Count> byDocuments() throws IOException {
        buckets.forEach(prefix, (term, documents) -> best.offer(new BytesRef(valueOf(term)), documents));
        return best.counts();
    }

    /** The values that give the most hits once copies are collapsed: their distinct fingerprints, less their joins. */
    List<Facet.Count> byHits(Map<String, Integer> joins) throws IOException {
        buckets.forEachPair(prefix, Fields.FINGERPRINT, (term, fingerprint) -> {
            if (!valueOf(term).equals(current)) {
                offerCurrent(joins);
                current = valueOf(term);
                fingerprints = 0;
            }
            fingerprints++;
        });
        offerCurrent(joins);
        return best.counts();
    }

    private void offerCurrent(Map<String, Integer> joins) {
        best.offer(new BytesRef(current), fingerprints - joins.getOrDefault(current, 0));
    }

    private String valueOf(String term) {
        return term.substring(prefix.length());
    }
}
