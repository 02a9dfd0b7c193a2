package dev.latchkey.lucene;

import java.io.IOException;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Ignores case and accents, and stems English. It drops no common words, so that "to be or not to be" is found. */
final class DefaultAnalyzer extends Analyzer {
    private final Stems stems = new Stems();

    @Override
    protected TokenStreamComponents createComponents(String field) {
        Tokenizer words = new WordTokenizer();
        return new TokenStreamComponents(words, new StemFilter(words));
    }

    private final class StemFilter extends TokenFilter {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);

        StemFilter(TokenStream input) {
            super(input);
        }

        @Override
        public boolean incrementToken() throws IOException {
            if (!input.incrementToken()) {
                return false;
            }
            char[] stem = stems.of(term.buffer(), term.length());
            term.copyBuffer(stem, 0, stem.length);
            return true;
        }
    }
}
