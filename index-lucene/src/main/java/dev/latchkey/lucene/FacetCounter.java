package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.Commonest;
import dev.latchkey.query.Facet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.LongConsumer;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;

/** Counts each segment's matches by their values, and merges the segments' counts without holding all values at once. */
final class FacetCounter {
    private final IndexSearcher searcher;
    private final Query query;
    private final Facet facet;
    private final Map<LeafReaderContext, Segment> segments = new HashMap<>();

    private interface ValueVisitor {
        /**
         * Takes one value.
         *
         * @param ordinal its place among the values of all matches
         * @param holders the segments whose matches have it, each standing at it
         */
        void visit(int ordinal, BytesRef value, List<Segment> holders);
    }

    /** For a query that is already trimmed. */
    FacetCounter(IndexSearcher searcher, Query query, Facet facet) throws IOException {
        this.searcher = searcher;
        this.query = query;
        this.facet = facet;
        Matches.forEach(searcher, query, leaf -> {
            Segment segment = new Segment(new NamedValues(leaf.reader(), facet));
            segments.put(leaf, segment);
            return segment;
        });
    }

    /** The values that the most documents have. */
    List<Facet.Count> byDocuments(int limit) throws IOException {
        Commonest best = new Commonest(limit);
        forEachValue((ordinal, value, holders) ->
                best.offer(value, holders.stream().mapToLong(Segment::count).sum()));
        return best.counts();
    }

    /** The values that give the most hits once copies are collapsed: their distinct fingerprints, less their joins. */
    List<Facet.Count> byHits(Map<String, Integer> joins, int limit) throws IOException {
        int values = forEachValue((ordinal, value, holders) -> holders.forEach(holder -> holder.setOrdinal(ordinal)));
        // A value's ordinal takes the place of a fingerprint's lowest bits, so that the pair is one number.
        long ordinalBits = 2L * Integer.highestOneBit(Math.max(1, values)) - 1;
        int[] fingerprints = new int[values];
        DistinctCounter.forEach(
                action -> forEachPair(ordinalBits, action),
                DistinctCounter.MAX_HELD,
                pair -> fingerprints[(int) (pair & ordinalBits)]++);
        Commonest best = new Commonest(limit);
        forEachValue((ordinal, value, holders) ->
                best.offer(value, fingerprints[ordinal] - joins.getOrDefault(value.utf8ToString(), 0)));
        return best.counts();
    }

    private void forEachPair(long ordinalBits, LongConsumer action) throws IOException {
        Matches.forEach(searcher, query, leaf -> {
            int[] ordinals = Objects.requireNonNull(segments.get(leaf)).ordinals;
            NamedValues values = new NamedValues(leaf.reader(), facet);
            NumericDocValues fingerprints = DocValues.getNumeric(leaf.reader(), Fields.FINGERPRINT);
            return doc -> {
                fingerprints.advanceExact(doc);
                for (int number : values.of(doc)) {
                    action.accept((fingerprints.longValue() & ~ordinalBits) | ordinals[number]);
                }
            };
        });
    }

    /** Visits the matches' values in the order of their bytes, and returns how many they are. */
    private int forEachValue(ValueVisitor visitor) throws IOException {
        Queue<Segment> byValue = new PriorityQueue<>(Comparator.comparing(segment -> segment.value));
        for (Segment segment : segments.values()) {
            segment.number = -1;
            segment.offerNextTo(byValue);
        }
        int ordinal = 0;
        while (!byValue.isEmpty()) {
            BytesRef value = byValue.element().value;
            List<Segment> holders = new ArrayList<>();
            while (!byValue.isEmpty() && byValue.element().value.equals(value)) {
                holders.add(byValue.remove());
            }
            visitor.visit(ordinal++, value, holders);
            for (Segment holder : holders) {
                holder.offerNextTo(byValue);
            }
        }
        return ordinal;
    }

    private static final class Segment implements Matches.Visitor {
        private final NamedValues values;
        private final int[] counts;
        private final int[] ordinals;

        // The value at which a merge stands.
        private int number;
        private BytesRef value = new BytesRef();

        Segment(NamedValues values) {
            this.values = values;
            this.counts = new int[values.count()];
            this.ordinals = new int[values.count()];
        }

        @Override
        public void visit(int doc) throws IOException {
            for (int found : values.of(doc)) {
                counts[found]++;
            }
        }

        int count() {
            return counts[number];
        }

        void setOrdinal(int ordinal) {
            ordinals[number] = ordinal;
        }

        void offerNextTo(Queue<Segment> queue) throws IOException {
            do {
                number++;
            } while (number < counts.length && counts[number] == 0);
            if (number < counts.length) {
                value = new BytesRef(values.value(number));
                queue.add(this);
            }
        }
    }
}
