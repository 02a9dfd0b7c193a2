package dev.latchkey.lucene;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;

/** Ignores case and accents, and stems English. It drops no common words, so that "to be or not to be" is found. */
final class DefaultAnalyzer extends Analyzer {
    @Override
    protected TokenStreamComponents createComponents(String field) {
        Tokenizer words = new WordTokenizer();
        TokenStream folded = new FoldingFilter(words);
        return new TokenStreamComponents(words, new PorterStemFilter(new EnglishPossessiveFilter(folded)));
    }
}
