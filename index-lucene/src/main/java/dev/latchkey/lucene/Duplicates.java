package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.Clauses;
import dev.latchkey.lucene.spi.CopyGroups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;

/** Collapses the matches of a query that is already trimmed, so that a hidden copy never displaces a visible one. */
record Duplicates(IndexSearcher searcher, Query query, CopyGroups groups) {
    private static final int LARGEST_ROUND = 8_192;

    /** The first of each set of copies. Each round searches only what is unlike everything found so far. */
    List<ScoreDoc> firstOfEach(Ranking ranking, int limit) throws IOException {
        List<ScoreDoc> kept = new ArrayList<>();
        Set<Long> seen = new HashSet<>();
        Query unseen = Clauses.filtered(query, DocumentFilter.of(DocumentFilter.CHEAP, segment -> {
            NumericDocValues fingerprints = DocValues.getNumeric(segment, Fields.FINGERPRINT);
            return doc -> fingerprints.advanceExact(doc) && !seen.contains(groups.groupOf(fingerprints.longValue()));
        }));
        for (int round = limit; ; round = Math.max(round, Math.min(4 * round, LARGEST_ROUND))) {
            ScoreDoc[] matches = ranking.best(seen.isEmpty() ? query : unseen, round);
            for (ScoreDoc match : matches) {
                if (kept.size() < limit && seen.add(groups.groupOf(fingerprintOf(match.doc)))) {
                    kept.add(match);
                }
            }
            if (kept.size() == limit || matches.length < round) {
                return kept;
            }
        }
    }

    long count() throws IOException {
        return DistinctCounter.count(this::forEachFingerprint, DistinctCounter.MAX_HELD) - groups.joins();
    }

    private void forEachFingerprint(LongConsumer action) throws IOException {
        Matches.forEach(searcher, query, leaf -> {
            NumericDocValues fingerprints = DocValues.getNumeric(leaf.reader(), Fields.FINGERPRINT);
            return doc -> {
                fingerprints.advanceExact(doc);
                action.accept(fingerprints.longValue());
            };
        });
    }

    private long fingerprintOf(int doc) throws IOException {
        return Location.of(searcher.getIndexReader(), doc)
                .numericValue(Fields.FINGERPRINT)
                .orElseThrow();
    }
}
