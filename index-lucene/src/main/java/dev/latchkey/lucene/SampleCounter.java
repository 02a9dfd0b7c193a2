package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.Samples;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;

/**
 * Counts a query's visible matches in the levels of the {@link Samples}. Opening the query in each segment costs more than reading its
 * matches, so one pass counts a level and all that are sparser. Where that pass starts depends on hidden documents too, which changes
 * its cost and never a count.
 */
final class SampleCounter implements Samples.Counter {
    private final IndexSearcher searcher;
    private final Trimming trimming;
    private final Weight query;
    private final long[] counts = new long[Samples.LAST_LEVEL + 1];
    private int densestCounted = Integer.MAX_VALUE;

    SampleCounter(IndexSearcher searcher, Trimming trimming, Query query) throws IOException {
        this.searcher = searcher;
        this.trimming = trimming;
        this.query = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1);
    }

    @Override
    public long countIn(int level) throws IOException {
        if (level < densestCounted) {
            Map<LeafReader, DocIdSetIterator> matches = matchesBySegment();
            long atMost =
                    matches.values().stream().mapToLong(DocIdSetIterator::cost).sum();
            densestCounted = Math.min(level, Samples.likelyLevelFor(atMost));
            Arrays.fill(counts, 0);
            for (Map.Entry<LeafReader, DocIdSetIterator> segment : matches.entrySet()) {
                count(segment.getKey(), segment.getValue());
            }
        }
        return counts[level];
    }

    private Map<LeafReader, DocIdSetIterator> matchesBySegment() throws IOException {
        Map<LeafReader, DocIdSetIterator> matches = new HashMap<>();
        for (LeafReaderContext leaf : searcher.getLeafContexts()) {
            Scorer scorer = query.scorer(leaf);
            if (scorer != null) {
                matches.put(leaf.reader(), scorer.iterator());
            }
        }
        return matches;
    }

    private void count(LeafReader segment, DocIdSetIterator matches) throws IOException {
        SampleLevels levels = trimming.acls().cacheOf(segment).samples();
        trimming.forEach(segment, levels.narrow(matches, densestCounted), doc -> {
            for (int level = densestCounted; levels.holds(level, doc); level++) {
                counts[level]++;
            }
            return true;
        });
    }
}
