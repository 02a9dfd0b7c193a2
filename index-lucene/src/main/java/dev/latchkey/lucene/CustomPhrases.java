package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.Phrases;
import java.util.Optional;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.QueryBuilder;

/** The queries for typed words under the host's own analyzer, which knows neither forms, languages nor names. */
record CustomPhrases(Analyzer analyzer) implements Phrases<Query> {
    @Override
    public Optional<Query> phrase(String field, String text, float weight) {
        return Optional.ofNullable(new QueryBuilder(analyzer).createPhraseQuery(field, text))
                .map(phrase -> new BoostQuery(phrase, weight));
    }

    @Override
    public Optional<Query> veryWord(String field, String text, float weight) {
        return Optional.empty();
    }

    @Override
    public Optional<Query> near(String field, String text, int moves, float weight) {
        return Optional.ofNullable(new QueryBuilder(analyzer).createPhraseQuery(field, text, moves))
                .map(phrase -> new BoostQuery(phrase, weight));
    }

    @Override
    public Optional<Query> name(String text, float weight) {
        return Optional.empty();
    }

    @Override
    public Optional<Query> prefix(String field, String start, float weight) {
        return Optional.of(new BoostQuery(new PrefixQuery(new Term(field, analyzer.normalize(field, start))), weight));
    }
}
