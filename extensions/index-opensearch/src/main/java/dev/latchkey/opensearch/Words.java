package dev.latchkey.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.index.Occurrence;
import dev.latchkey.lucene.spi.DefaultAnalyzer;
import dev.latchkey.lucene.spi.Lexicon;
import dev.latchkey.lucene.spi.LuceneDialect;
import dev.latchkey.lucene.spi.OccurrenceFinder;
import dev.latchkey.lucene.spi.QueryTranslator;
import dev.latchkey.lucene.spi.SplitText;
import dev.latchkey.query.Query;
import java.io.IOException;
import java.util.List;
import java.util.StringJoiner;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.util.BytesRef;

/** Splits and stems texts with the Lucene index's own code, so that the server need only split at spaces. Thread-safe. */
final class Words {
    private static final char FILLER = '_';

    private final Lexicon lexicon = new Lexicon();

    SplitText split(String text) {
        return new SplitText(text, lexicon);
    }

    /** Empty if the text holds no word. */
    String termsOf(String text) {
        return termsOf(split(text));
    }

    /** The stem of a ligature can hold spaces, and that of a lone mark nothing. Each must still take one position. */
    static String termsOf(SplitText text) {
        StringJoiner terms = new StringJoiner(" ");
        for (BytesRef stem : text.stems()) {
            terms.add(stem.length == 0 ? String.valueOf(FILLER) : textOf(stem).replace(' ', FILLER));
        }
        return terms.toString();
    }

    static String textOf(BytesRef term) {
        return new String(term.bytes, term.offset, term.length, UTF_8);
    }

    List<Occurrence> occurrences(Query query, String text, int max) throws IOException {
        try (Analyzer analyzer = new DefaultAnalyzer(lexicon)) {
            var translator = new QueryTranslator<>(new LuceneDialect(analyzer, filter -> new MatchAllDocsQuery()));
            return new OccurrenceFinder(translator.translate(query)).find(analyzer, text, max);
        }
    }
}
