package dev.latchkey.lucene;

import dev.latchkey.index.Neighbour;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.KnnCollector;
import org.apache.lucene.search.TopKnnCollector;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.VectorUtil;

/**
 * Finds the documents whose passages are nearest to a vector, among some documents only. In a segment with few of their passages it
 * compares them all. In one with many, it walks the graph and collects only theirs. Similarities always come from the vectors
 * themselves, since the quantized ones depend on all documents of a segment.
 */
final class NeighbourSearch {
    /** How many passages a walk keeps in sight, at the least. */
    private static final int BEAM = 100;

    /** An unfiltered walk costs as much as to compare so many passages for each that it keeps. */
    private static final int COST_OF_A_WALK = 30;

    private record Found(int passage, float similarity) {}

    private final VectorJoin join;
    private final float[] target;
    private final int limit;

    /** The nearest passage of each document so far, by the document's number. Those that can no longer earn a place are dropped. */
    private final Map<Integer, Found> nearest = new HashMap<>();

    /** At least {@link #limit} documents have a passage that is this near. */
    private float bar = Float.NEGATIVE_INFINITY;

    NeighbourSearch(VectorJoin join, float[] target, int limit) {
        this.join = join;
        this.target = target;
        this.limit = limit;
    }

    /** See {@link IndexSnapshot#passagesOf}. */
    static List<Neighbour> passagesOf(Url url, long version, IndexReader vectors, float[] target) throws IOException {
        List<Neighbour> passages = new ArrayList<>();
        for (LeafReaderContext leaf : vectors.leaves()) {
            PostingsEnum docs = leaf.reader().postings(new Term(Fields.URL, url.toString()), PostingsEnum.NONE);
            Optional<Location> next = docs == null ? Optional.empty() : Location.firstLive(leaf.reader(), docs);
            while (docs != null && next.isPresent()) {
                Optional<float[]> vector =
                        VectorFields.vectorAt(next.get()).filter(found -> found.length == target.length);
                if (vector.isPresent()
                        && next.get().numericValue(Fields.VERSION).orElseThrow() == version) {
                    passages.add(
                            VectorFields.neighbourAt(next.get(), url, VectorUtil.dotProduct(vector.get(), target)));
                }
                next = Location.firstLive(leaf.reader(), docs);
            }
        }
        return passages;
    }

    /** See {@link IndexSnapshot#nearest}. The documents are given by their numbers among the records. */
    List<Neighbour> among(FixedBitSet documents) throws IOException {
        for (LeafReaderContext leaf : join.vectors().leaves()) {
            FloatVectorValues vectors = leaf.reader().getFloatVectorValues(VectorFields.VECTOR);
            if (vectors != null && vectors.dimension() != target.length) {
                throw new IOException("the query's vector has " + target.length + " numbers, and those of the passages "
                        + vectors.dimension() + ". If the model has changed, give the embedder a new name");
            }
            if (vectors != null && limit > 0) {
                search(leaf, ownedBy(documents, leaf));
            }
        }
        raiseBar();
        List<Neighbour> neighbours = new ArrayList<>();
        for (Map.Entry<Integer, Found> document : nearest.entrySet()) {
            Url url = Url.of(Location.of(join.records(), document.getKey())
                    .sortedValue(Fields.URL)
                    .orElseThrow()
                    .utf8ToString());
            Found found = document.getValue();
            neighbours.add(
                    VectorFields.neighbourAt(Location.of(join.vectors(), found.passage()), url, found.similarity()));
        }
        return neighbours.stream().sorted(Neighbour.NEAREST_FIRST).limit(limit).toList();
    }

    /** The passages of a segment that belong to some documents. */
    private FixedBitSet ownedBy(FixedBitSet documents, LeafReaderContext leaf) {
        FixedBitSet passages = new FixedBitSet(leaf.reader().maxDoc());
        for (int passage = 0; passage < passages.length(); passage++) {
            int owner = join.ownerOf(leaf.docBase + passage);
            if (owner != VectorJoin.NONE && documents.get(owner)) {
                passages.set(passage);
            }
        }
        return passages;
    }

    /** One long document may fill a walk's whole beam, so the walk is repeated without what it found until that earns no place. */
    private void search(LeafReaderContext leaf, FixedBitSet left) throws IOException {
        int beam = Math.max(BEAM, 2 * limit);
        while (true) {
            long count = left.cardinality();
            // A walk takes the longer, the smaller the share of the passages that it may collect.
            if (count * count <= (long) COST_OF_A_WALK * beam * left.length()) {
                compare(leaf, new BitSetIterator(left, count));
                return;
            }
            KnnCollector walk = new TopKnnCollector(beam, Integer.MAX_VALUE);
            leaf.reader().searchNearestVectors(VectorFields.VECTOR, target, walk, left);
            FixedBitSet found = new FixedBitSet(left.length());
            Stream.of(walk.topDocs().scoreDocs).forEach(passage -> found.set(passage.doc));
            if (found.cardinality() < beam) {
                // The graph has fallen apart, as it does where many vectors are equal.
                compare(leaf, new BitSetIterator(left, count));
                return;
            }
            float farthest = compare(leaf, new BitSetIterator(found, beam));
            raiseBar();
            if (farthest <= bar) {
                return;
            }
            clearDocumentsOf(found, leaf, left);
        }
    }

    /** Notes some passages, and returns the least of their similarities. */
    private float compare(LeafReaderContext leaf, DocIdSetIterator passages) throws IOException {
        FloatVectorValues vectors = leaf.reader().getFloatVectorValues(VectorFields.VECTOR);
        float least = Float.POSITIVE_INFINITY;
        while (passages.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            int passage = passages.docID();
            if ((vectors.docID() < passage ? vectors.advance(passage) : vectors.docID()) == passage) {
                float similarity = VectorUtil.dotProduct(vectors.vectorValue(), target);
                least = Math.min(least, similarity);
                if (similarity >= bar) {
                    note(new Found(leaf.docBase + passage, similarity));
                }
            }
        }
        return least;
    }

    private void note(Found found) {
        int known = nearest.size();
        nearest.merge(
                join.ownerOf(found.passage()),
                found,
                (old, other) -> other.similarity() > old.similarity() ? other : old);
        if (nearest.size() > known && nearest.size() > 2 * limit && Integer.bitCount(nearest.size()) == 1) {
            raiseBar();
        }
    }

    /** Ties with the last place stay, since their URLs have yet to decide. */
    private void raiseBar() {
        if (limit > 0 && nearest.size() >= limit) {
            bar = (float) nearest.values().stream()
                    .mapToDouble(Found::similarity)
                    .sorted()
                    .skip((long) nearest.size() - limit)
                    .findFirst()
                    .orElseThrow();
            nearest.values().removeIf(found -> found.similarity() < bar);
        }
    }

    private void clearDocumentsOf(FixedBitSet found, LeafReaderContext leaf, FixedBitSet passages) throws IOException {
        FixedBitSet documents = new FixedBitSet(join.records().maxDoc());
        DocIdSetIterator each = new BitSetIterator(found, 0);
        while (each.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            documents.set(join.ownerOf(leaf.docBase + each.docID()));
        }
        passages.andNot(ownedBy(documents, leaf));
    }
}
