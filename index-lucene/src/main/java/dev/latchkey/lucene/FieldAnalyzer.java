package dev.latchkey.lucene;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.DelegatingAnalyzerWrapper;

/** Applies the chosen analyzer, and keeps a phrase from matching across two values of one field. */
final class FieldAnalyzer extends DelegatingAnalyzerWrapper {
    private static final int GAP_BETWEEN_VALUES = 100;

    private final Analyzer chosen;

    FieldAnalyzer(Analyzer chosen) {
        super(PER_FIELD_REUSE_STRATEGY);
        this.chosen = chosen;
    }

    @Override
    protected Analyzer getWrappedAnalyzer(String field) {
        return chosen;
    }

    @Override
    public int getPositionIncrementGap(String field) {
        return GAP_BETWEEN_VALUES;
    }
}
