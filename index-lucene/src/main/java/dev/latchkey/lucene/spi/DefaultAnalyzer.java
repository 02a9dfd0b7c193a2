package dev.latchkey.lucene.spi;

import java.io.CharArrayWriter;
import java.io.IOException;
import org.apache.commons.io.IOUtils;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.util.AttributeFactory;

/** Ignores case and accents, and stems English. It drops no common words, so that "to be or not to be" is found. */
public final class DefaultAnalyzer extends Analyzer {
    private static final char[] NO_TEXT = {};
    private static final int PIECE_LENGTH = 4096;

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
        private final char[] buffer = new char[PIECE_LENGTH];
        private int pieceStart;
        private char[] text = NO_TEXT;
        private WordCursor words = new WordCursor(NO_TEXT);

        /** The usual factory packs offsets with a term of characters, which would displace the term of bytes. */
        StemTokenizer() {
            super(AttributeFactory.DEFAULT_ATTRIBUTE_FACTORY);
        }

        @Override
        public void reset() throws IOException {
            super.reset();
            pieceStart = 0;
        }

        @Override
        public boolean incrementToken() throws IOException {
            while (!words.next()) {
                if (!readPiece()) {
                    return false;
                }
            }
            clearAttributes();
            term.setBytesRef(lexicon.wordAt(text, words.start(), words.end()).stem());
            offsets.setOffset(correctOffset(pieceStart + words.start()), correctOffset(pieceStart + words.end()));
            return true;
        }

        @Override
        public void end() throws IOException {
            super.end();
            int end = correctOffset(pieceStart + text.length);
            offsets.setOffset(end, end);
        }

        /** A long text is split piece by piece, so that it is never copied whole. A piece ends at a space, where no word goes on. */
        private boolean readPiece() throws IOException {
            CharArrayWriter piece = new CharArrayWriter();
            piece.write(buffer, 0, IOUtils.read(input, buffer));
            for (int next = input.read(); next >= 0; next = input.read()) {
                piece.write(next);
                if (next <= ' ') {
                    break;
                }
            }
            pieceStart += text.length;
            text = piece.toCharArray();
            words = new WordCursor(text);
            return text.length > 0;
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
