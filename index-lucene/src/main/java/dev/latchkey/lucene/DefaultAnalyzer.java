package dev.latchkey.lucene;

import java.io.CharArrayWriter;
import java.io.IOException;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.util.BytesRef;

/** Ignores case and accents, and stems English. It drops no common words, so that "to be or not to be" is found. */
final class DefaultAnalyzer extends Analyzer {
    private static final char[] NO_TEXT = {};

    private final Stems stems = new Stems();

    @Override
    protected TokenStreamComponents createComponents(String field) {
        return new TokenStreamComponents(new StemTokenizer());
    }

    /** The terms that this analyzer gives for a text that is already split. It stems each distinct word once. */
    TokenStream termsOf(SplitText text) {
        return new TermSequence(text.distinctWords().stream().map(stems::of).toArray(BytesRef[]::new), text.order());
    }

    private final class StemTokenizer extends Tokenizer {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
        private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
        private char[] text = NO_TEXT;
        private WordCursor words = new WordCursor(NO_TEXT);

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
            term.append(stems.of(new String(text, words.start(), words.end() - words.start()))
                    .utf8ToString());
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
