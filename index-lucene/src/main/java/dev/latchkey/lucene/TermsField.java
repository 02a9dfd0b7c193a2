package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.words.SplitText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.analysis.tokenattributes.TermFrequencyAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IntsRefBuilder;
import org.jspecify.annotations.Nullable;

/** Hands Lucene terms that are ready, at one position each. */
final class TermsField extends Field {
    private static final FieldType COUNTED = new FieldType();

    private static final FieldType KEYS = new FieldType(StringField.TYPE_NOT_STORED);

    static {
        KEYS.setTokenized(true);
        KEYS.freeze();
        COUNTED.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
        COUNTED.freeze();
    }

    private final List<BytesRef> terms;

    /** For each term, how often it counts. Without any, each counts once. */
    private final IntsRefBuilder frequencies = new IntsRefBuilder();

    TermsField(String name, List<BytesRef> terms, FieldType type) {
        super(name, type);
        this.terms = terms;
    }

    /** Terms that are only looked up, and so have neither positions nor frequencies. */
    static IndexableField ofKeys(String name, Collection<String> keys) {
        return new TermsField(name, keys.stream().map(BytesRef::new).toList(), KEYS);
    }

    /** Forms have no positions, so each is handed over once, with its frequency. */
    static IndexableField ofForms(String name, SplitText text) {
        TermsField field = new TermsField(name, new ArrayList<>(), COUNTED);
        text.forEachForm((form, frequency) -> {
            field.terms.add(form);
            field.frequencies.append(frequency);
        });
        return field;
    }

    /** A new stream costs more than a short field's words, so the last one is used again. */
    @Override
    public TokenStream tokenStream(Analyzer analyzer, @Nullable TokenStream last) {
        Sequence sequence = last instanceof Sequence own ? own : new Sequence();
        sequence.terms = terms;
        sequence.frequencies = frequencies.ints();
        sequence.next = 0;
        return sequence;
    }

    private static final class Sequence extends TokenStream {
        private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
        private final TermFrequencyAttribute frequency = addAttribute(TermFrequencyAttribute.class);
        private List<BytesRef> terms = List.of();
        private int[] frequencies = {};
        private int next;

        /** Ending the last use has set the increment to zero. Nothing else changes, so once is enough. */
        @Override
        public void reset() {
            clearAttributes();
        }

        @Override
        public boolean incrementToken() {
            if (next == terms.size()) {
                return false;
            }
            if (frequencies.length > 0) {
                frequency.setTermFrequency(frequencies[next]);
            }
            term.setBytesRef(terms.get(next++));
            return true;
        }

        @Override
        public void close() {
            terms = List.of();
        }
    }
}
