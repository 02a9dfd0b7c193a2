package dev.latchkey.lucene.spi.words;

import java.io.CharArrayWriter;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.commons.io.IOUtils;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;
import org.apache.lucene.util.AttributeFactory;
import org.apache.lucene.util.BytesRef;

/** Gives the same terms as {@link SplitText}, but one by one and with their offsets. */
public final class DefaultAnalyzer extends Analyzer {
    /** The type of a token that is a form. It takes no position of its own. */
    public static final String FORM = "form";

    private static final int PIECE_LENGTH = 4096;

    private record Token(BytesRef term, boolean isForm, int start, int end) {}

    private final Lexicon lexicon;
    private final boolean givesForms;

    private DefaultAnalyzer(Lexicon lexicon, boolean givesForms) {
        this.lexicon = lexicon;
        this.givesForms = givesForms;
    }

    public static Analyzer ofStems(Lexicon lexicon) {
        return new DefaultAnalyzer(lexicon, false);
    }

    public static Analyzer ofStemsAndForms(Lexicon lexicon) {
        return new DefaultAnalyzer(lexicon, true);
    }

    @Override
    protected TokenStreamComponents createComponents(String field) {
        return new TokenStreamComponents(new WordTokenizer());
    }

    private final class WordTokenizer extends Tokenizer {
        private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
        private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
        private final PositionIncrementAttribute increment = addAttribute(PositionIncrementAttribute.class);
        private final TypeAttribute type = addAttribute(TypeAttribute.class);
        private final char[] buffer = new char[PIECE_LENGTH];
        private final Queue<Token> ready = new ArrayDeque<>();
        private int pieceStart;
        private int pieceEnd;

        /** The usual factory packs offsets with a term of characters, which would displace the term of bytes. */
        WordTokenizer() {
            super(AttributeFactory.DEFAULT_ATTRIBUTE_FACTORY);
        }

        @Override
        public void reset() throws IOException {
            super.reset();
            ready.clear();
            pieceEnd = 0;
        }

        @Override
        public boolean incrementToken() throws IOException {
            while (ready.isEmpty()) {
                char[] piece = readPiece();
                if (piece.length == 0) {
                    return false;
                }
                split(piece);
            }
            Token token = ready.remove();
            clearAttributes();
            term.setBytesRef(token.term());
            offsets.setOffset(correctOffset(pieceStart + token.start()), correctOffset(pieceStart + token.end()));
            if (token.isForm()) {
                increment.setPositionIncrement(0);
                type.setType(FORM);
            }
            return true;
        }

        @Override
        public void end() throws IOException {
            super.end();
            offsets.setOffset(correctOffset(pieceEnd), correctOffset(pieceEnd));
        }

        /** A long text is split piece by piece, so that it is never copied whole. A piece ends where no word goes on. */
        private char[] readPiece() throws IOException {
            CharArrayWriter piece = new CharArrayWriter();
            piece.write(buffer, 0, IOUtils.read(input, buffer));
            for (int next = input.read(); next >= 0; next = input.read()) {
                piece.write(next);
                if (next <= ' '
                        || next == '。'
                        || (piece.size() > 2 * PIECE_LENGTH
                                && Character.isAlphabetic(next)
                                && WordCursor.isUnspaced(next))) {
                    break;
                }
            }
            pieceStart = pieceEnd;
            pieceEnd += piece.size();
            return piece.toCharArray();
        }

        private void split(char[] text) {
            Joins joins = new Joins(
                    text,
                    (joined, start, end) ->
                            ready.add(new Token(new BytesRef(lexicon.derivedFormOf(joined)), true, start, end)));
            for (WordCursor cursor = new WordCursor(text); cursor.next(); ) {
                Word word = lexicon.wordAt(text, cursor.start(), cursor.end());
                ready.add(new Token(word.stem(), false, cursor.start(), cursor.end()));
                if (givesForms) {
                    for (BytesRef form : word.forms()) {
                        ready.add(new Token(form, true, cursor.start(), cursor.end()));
                    }
                    joins.add(cursor.start(), cursor.end());
                }
            }
            joins.finish();
        }
    }
}
