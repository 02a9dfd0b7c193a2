package dev.latchkey.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.lucene.spi.words.SplitText;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.lucene.util.BytesRef;

/** Writes the terms of the Lucene index's own analysis with spaces between them, so that the server need only split there. */
final class Words {
    private static final String FILLER = "_";

    /** The server would cut a longer one in two. */
    private static final int LONGEST_TOKEN = 255;

    private Words() {}

    static String stemsOf(SplitText text) {
        return sequenceOf(text.stems().stream().map(Words::textOf).toList());
    }

    /** Each as often as it occurs. */
    static String formsOf(SplitText text) {
        StringBuilder forms = new StringBuilder();
        text.forEachForm((form, frequency) -> forms.append((tokenOf(textOf(form)) + ' ').repeat(frequency)));
        return forms.toString();
    }

    static String sequenceOf(List<String> terms) {
        return terms.stream().map(Words::tokenOf).collect(Collectors.joining(" "));
    }

    static String textOf(BytesRef term) {
        return new String(term.bytes, term.offset, term.length, UTF_8);
    }

    /** The stem of a ligature can hold spaces, and that of a lone mark nothing. Each must still take one position. */
    private static String tokenOf(String term) {
        String token = term.isEmpty() ? FILLER : term.replace(" ", FILLER);
        return token.length() <= LONGEST_TOKEN
                ? token
                : token.substring(0, token.offsetByCodePoints(LONGEST_TOKEN, -1));
    }
}
