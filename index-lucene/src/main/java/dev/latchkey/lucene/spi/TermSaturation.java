package dev.latchkey.lucene.spi;

import java.util.stream.IntStream;
import org.apache.lucene.index.FieldInvertState;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity;
import org.apache.lucene.util.SmallFloat;

/**
 * BM25's score for a word that occurs so often in a field, between 0 and its boost. Unlike BM25 it uses no statistics of the index,
 * since hidden documents would have a say in those: the word's rarity comes in the boost, from {@link Evidence}, and a field's length
 * is compared with no average. A field of 81 words saturates as one of average length does with {@code k1} = 1.2.
 */
public final class TermSaturation extends Similarity {
    /** The same in Painless. OpenSearch runs it once for each term of a phrase, and adds the results. */
    public static final String SCRIPT =
            "return query.boost * (doc.freq / (doc.freq + 0.4 * Math.sqrt(Math.sqrt(doc.length))));";

    private static final Similarity BM25 = new BM25Similarity();

    /** For each norm, the frequency at which a word has half its boost. */
    private static final double[] HALF_SATURATION = IntStream.range(0, 1 << Byte.SIZE)
            .mapToDouble(norm -> 0.4 * Math.sqrt(Math.sqrt(SmallFloat.byte4ToInt((byte) norm))))
            .toArray();

    @Override
    public long computeNorm(FieldInvertState field) {
        return BM25.computeNorm(field);
    }

    @Override
    public SimScorer scorer(float boost, CollectionStatistics field, TermStatistics... terms) {
        return new SimScorer() {
            @Override
            public float score(float frequency, long norm) {
                return (float) (boost * (frequency / (frequency + HALF_SATURATION[Byte.toUnsignedInt((byte) norm)])));
            }
        };
    }
}
