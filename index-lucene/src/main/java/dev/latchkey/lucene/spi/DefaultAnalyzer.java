package dev.latchkey.lucene.spi;

import java.io.CharArrayWriter;
import java.io.IOException;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.util.AttributeFactory;

/** Ignores case and accents, and stems English. It drops no common words, so that "to be or not to be" is found. */
public final class DefaultAnalyzer extends Analyzer {
    private static final char[] NO_TEXT = {};

    private final Lexicon lexicon;

    public DefaultAnalyzer(Lexicon lexicon) {
        this.lexicon = lexicon;
    }

    @Override
    protected TokenStreamComponents createComponents(String field) {
        return new TokenStreamComponents(new StemTokenizer());
    }

    private final class StemTokenizer extends Tokenizer {
        private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
        private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
        private char[] text = NO_TEXT;
        private WordCursor words = new WordCursor(NO_TEXT);

        /** The usual factory packs offsets with a term of characters, which would displace the term of bytes. */
        StemTokenizer() {
            super(AttributeFactory.DEFAULT_ATTRIBUTE_FACTORY);
        }

        @Override
        public void reset() throws IOException {
            super.reset();
            CharArrayWriter whole = new CharArrayWriter();
            input.transferTo(whole);
            text = whole.toCharArray();
            words = new WordCursor(text);
        }

        @Override
        public boolean incrementToken() {
            if (!words.next()) {
                return false;
            }
            clearAttributes();
            term.setBytesRef(lexicon.wordAt(text, words.start(), words.end()).stem());
            offsets.setOffset(correctOffset(words.start()), correctOffset(words.end()));
            return true;
        }

        @Override
        public void end() throws IOException {
            super.end();
            offsets.setOffset(correctOffset(text.length), correctOffset(text.length));
        }

        /** Lucene keeps a tokenizer for each thread, which must not hold on to a long text. */
        @Override
        public void close() throws IOException {
            super.close();
            text = NO_TEXT;
            words = new WordCursor(NO_TEXT);
        }
    }
}
