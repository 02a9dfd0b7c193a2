package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.LuceneDialect;
import dev.latchkey.lucene.spi.Phrases;
import dev.latchkey.lucene.spi.WordFields;
import dev.latchkey.lucene.spi.words.DefaultAnalyzer;
import dev.latchkey.lucene.spi.words.IndexLanguages;
import dev.latchkey.lucene.spi.words.Lexicons;
import dev.latchkey.lucene.spi.words.SplitText;
import dev.latchkey.lucene.spi.words.WordFilters;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.DelegatingAnalyzerWrapper;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.search.Query;

/**
 * Applies the default analysis, or else the host's own analyzer, and keeps a phrase from matching across two values of one field. As an
 * {@link Analyzer}, the default one stems English.
 */
final class FieldAnalyzer extends DelegatingAnalyzerWrapper {
    private static final int GAP_BETWEEN_VALUES = 100;

    private final Lexicons lexicons;
    private final Analyzer english;
    private final Optional<Analyzer> custom;

    FieldAnalyzer(Optional<Analyzer> custom, WordFilters filters) {
        super(PER_FIELD_REUSE_STRATEGY);
        this.lexicons = new Lexicons(filters);
        this.english = DefaultAnalyzer.ofStems(lexicons.english());
        this.custom = custom;
    }

    boolean isDefault() {
        return custom.isEmpty();
    }

    Lexicons lexicons() {
        return lexicons;
    }

    /** The fields for a text. The default analysis has no need to split it again. */
    List<IndexableField> fields(String name, String text, SplitText split) {
        if (!isDefault()) {
            return List.of(new TextField(name, text, Store.NO));
        }
        IndexableField stems = new TermsField(name, split.stems(), TextField.TYPE_NOT_STORED);
        return WordFields.formsOf(name)
                .map(forms -> List.of(stems, TermsField.ofForms(forms, split)))
                .orElse(List.of(stems));
    }

    /** Makes the queries for typed words, in an index that holds some languages. */
    Phrases<Query> phrases(LuceneDialect dialect, List<String> languages) {
        return isDefault()
                ? new Phrases.Default<>(dialect, new IndexLanguages(languages, lexicons).inUse())
                : new CustomPhrases(this);
    }

    /** A custom analyzer stays its owner's. */
    @Override
    public void close() {
        english.close();
        super.close();
    }

    @Override
    protected Analyzer getWrappedAnalyzer(String field) {
        return custom.orElse(english);
    }

    @Override
    public int getPositionIncrementGap(String field) {
        return GAP_BETWEEN_VALUES;
    }
}
