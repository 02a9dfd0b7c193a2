package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.DefaultAnalyzer;
import dev.latchkey.lucene.spi.Lexicon;
import dev.latchkey.lucene.spi.SplitText;
import java.util.Optional;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.DelegatingAnalyzerWrapper;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexableField;

/** Applies the chosen analyzer, and keeps a phrase from matching across two values of one field. */
final class FieldAnalyzer extends DelegatingAnalyzerWrapper {
    private static final int GAP_BETWEEN_VALUES = 100;

    private final Lexicon lexicon = new Lexicon();
    private final Analyzer own = new DefaultAnalyzer(lexicon);
    private final Optional<Analyzer> custom;

    FieldAnalyzer(Optional<Analyzer> custom) {
        super(PER_FIELD_REUSE_STRATEGY);
        this.custom = custom;
    }

    boolean isDefault() {
        return custom.isEmpty();
    }

    SplitText split(String text) {
        return new SplitText(text, lexicon);
    }

    /** A field for a text. The default analyzer has no need to split it again. */
    IndexableField field(String name, String text, SplitText split) {
        return isDefault()
                ? new TermsField(name, split.stems(), TextField.TYPE_NOT_STORED)
                : new TextField(name, text, Store.NO);
    }

    /** A custom analyzer stays its owner's. */
    @Override
    public void close() {
        own.close();
        super.close();
    }

    @Override
    protected Analyzer getWrappedAnalyzer(String field) {
        return custom.orElse(own);
    }

    @Override
    public int getPositionIncrementGap(String field) {
        return GAP_BETWEEN_VALUES;
    }
}
