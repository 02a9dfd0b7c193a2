package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.Commonest;
import dev.latchkey.query.Facet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;

/** Counts one segment's matches by their values, and merges the segments' counts without holding all values at once. */
final class FacetCounter implements Matches.Visitor {
    private final NamedValues values;
    private final int[] counts;
    private int number = -1;
    private BytesRef value = new BytesRef();

    private FacetCounter(LeafReaderContext leaf, Facet facet) throws IOException {
        this.values = new NamedValues(leaf.reader(), facet);
        this.counts = new int[values.count()];
    }

    static List<Facet.Count> commonest(IndexSearcher searcher, Query query, Facet facet, int limit) throws IOException {
        List<FacetCounter> segments = new ArrayList<>();
        Matches.forEach(searcher, query, leaf -> {
            segments.add(new FacetCounter(leaf, facet));
            return segments.get(segments.size() - 1);
        });
        Queue<FacetCounter> byValue = new PriorityQueue<>(Comparator.comparing(segment -> segment.value));
        for (FacetCounter segment : segments) {
            segment.offerNextTo(byValue);
        }
        Commonest best = new Commonest(limit);
        while (!byValue.isEmpty()) {
            BytesRef value = byValue.element().value;
            long documents = 0;
            while (!byValue.isEmpty() && byValue.element().value.equals(value)) {
                FacetCounter segment = byValue.remove();
                documents += segment.counts[segment.number];
                segment.offerNextTo(byValue);
            }
            best.offer(value, documents);
        }
        return best.counts();
    }

    @Override
    public void visit(int doc) throws IOException {
        for (int found : values.of(doc)) {
            counts[found]++;
        }
    }

    private void offerNextTo(Queue<FacetCounter> queue) throws IOException {
        do {
            number++;
        } while (number < counts.length && counts[number] == 0);
        if (number < counts.length) {
            value = new BytesRef(values.value(number));
            queue.add(this);
        }
    }
}
