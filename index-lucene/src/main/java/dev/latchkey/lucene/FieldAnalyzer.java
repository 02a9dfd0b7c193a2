package dev.latchkey.lucene;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.DelegatingAnalyzerWrapper;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexableField;

/** Applies the chosen analyzer, and keeps a phrase from matching across two values of one field. */
final class FieldAnalyzer extends DelegatingAnalyzerWrapper {
    private static final int GAP_BETWEEN_VALUES = 100;

    private final Analyzer chosen;

    FieldAnalyzer(Analyzer chosen) {
        super(PER_FIELD_REUSE_STRATEGY);
        this.chosen = chosen;
    }

    /** A field for a text. The default analyzer has no need to split it again. */
    IndexableField field(String name, String text, SplitText split) {
        return chosen instanceof DefaultAnalyzer own
                ? new TextField(name, own.termsOf(split))
                : new TextField(name, text, Store.NO);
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
