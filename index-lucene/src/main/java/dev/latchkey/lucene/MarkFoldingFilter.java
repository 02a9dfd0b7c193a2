package dev.latchkey.lucene;

import java.io.IOException;
import java.text.Normalizer;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Drops accents, composed or not, and invisible characters, and turns full-width letters and ligatures into plain ones. */
final class MarkFoldingFilter extends TokenFilter {
    private static final Pattern IGNORED =
            Pattern.compile("[\\p{InCombiningDiacriticalMarks}\\p{InVariationSelectors}\\p{Cf}]");

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);

    MarkFoldingFilter(TokenStream input) {
        super(input);
    }

    @Override
    public boolean incrementToken() throws IOException {
        if (!input.incrementToken()) {
            return false;
        }
        if (!isAscii()) {
            String bare = IGNORED.matcher(Normalizer.normalize(term, Normalizer.Form.NFKD))
                    .replaceAll("");
            // Capital sigma has two lower-case forms.
            term.setEmpty()
                    .append(Normalizer.normalize(bare, Normalizer.Form.NFC).replace('ς', 'σ'));
        }
        return true;
    }

    private boolean isAscii() {
        char[] buffer = term.buffer();
        for (int index = 0; index < term.length(); index++) {
            if (buffer[index] >= 0x80) {
                return false;
            }
        }
        return true;
    }
}
