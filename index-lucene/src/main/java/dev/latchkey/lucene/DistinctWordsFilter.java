package dev.latchkey.lucene;

import java.text.Normalizer;
import java.util.Locale;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.FilteringTokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Passes each word that is worth suggesting once, in lower case. It serves one text. */
final class DistinctWordsFilter extends FilteringTokenFilter {
    static final int LONGEST = 40;

    private static final int SHORTEST = 3;

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final CharArraySet seen = new CharArraySet(256, false);

    DistinctWordsFilter(TokenStream input) {
        super(input);
    }

    @Override
    protected boolean accept() {
        if (term.length() < SHORTEST || term.length() > LONGEST || seen.contains(term.buffer(), 0, term.length())) {
            return false;
        }
        String written = term.toString();
        seen.add(written);
        term.setEmpty()
                .append(Normalizer.normalize(written, Normalizer.Form.NFC).toLowerCase(Locale.ROOT));
        return !Character.isDigit(written.charAt(0));
    }
}
