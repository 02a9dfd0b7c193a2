package dev.latchkey.lucene;

import java.io.IOException;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Drops case, accents (composed or not) and invisible characters, and turns full-width letters into plain ones. */
final class FoldingFilter extends TokenFilter {
    private static final Pattern IGNORED =
            Pattern.compile("[\\p{InCombiningDiacriticalMarks}\\p{InVariationSelectors}\\p{Cf}]");
    private static final int MOST_LETTERS_FOR_ONE = 4;

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);

    FoldingFilter(TokenStream input) {
        super(input);
    }

    @Override
    public boolean incrementToken() throws IOException {
        if (!input.incrementToken()) {
            return false;
        }
        if (!lowerCaseAscii()) {
            foldBeyondAscii();
        }
        return true;
    }

    /** Folds the ASCII letters, and tells whether that was all. */
    private boolean lowerCaseAscii() {
        char[] buffer = term.buffer();
        int length = term.length();
        int seen = 0;
        for (int index = 0; index < length; index++) {
            char character = buffer[index];
            seen |= character;
            if (character >= 'A' && character <= 'Z') {
                buffer[index] = (char) (character + 'a' - 'A');
            }
        }
        return seen < 0x80;
    }

    private void foldBeyondAscii() {
        String bare = IGNORED.matcher(Normalizer.normalize(term, Normalizer.Form.NFKD))
                .replaceAll("");
        // Capital sigma has two lower-case forms.
        char[] lower = Normalizer.normalize(bare, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replace('ς', 'σ')
                .toCharArray();
        char[] folded = term.resizeBuffer(MOST_LETTERS_FOR_ONE * lower.length);
        term.setLength(ASCIIFoldingFilter.foldToASCII(lower, 0, folded, 0, lower.length));
    }
}
