package dev.latchkey.lucene;

import dev.latchkey.query.Query.AllOf;
import dev.latchkey.query.Query.AnyOf;
import dev.latchkey.query.Query.Not;
import dev.latchkey.query.Query.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.QueryBuilder;

/** Turns a query into Lucene's terms. A part that holds no word comes out empty, and is left out. */
final class QueryTranslator {
    private static final List<Map.Entry<String, Float>> WEIGHTS =
            List.of(Map.entry(Fields.TITLE, 3f), Map.entry(Fields.TEXT, 1f), Map.entry(Fields.DESCRIPTORS, 0.5f));

    private final QueryBuilder phrases;

    QueryTranslator(Analyzer analyzer) {
        this.phrases = new QueryBuilder(analyzer);
    }

    Query translate(dev.latchkey.query.Query query) {
        return part(query).orElseGet(MatchNoDocsQuery::new);
    }

    private Optional<Query> part(dev.latchkey.query.Query query) {
        if (query instanceof Phrase phrase) {
            return phrase(phrase.text());
        }
        if (query instanceof AllOf all) {
            return allOf(all);
        }
        if (query instanceof AnyOf any) {
            return any.queries().isEmpty()
                    ? Optional.of(new MatchNoDocsQuery())
                    : join(Occur.SHOULD, parts(any.queries()));
        }
        return allOf(new AllOf(List.of(query)));
    }

    private Optional<Query> phrase(String text) {
        List<Query> perField = new ArrayList<>();
        for (Map.Entry<String, Float> field : WEIGHTS) {
            Query inField = phrases.createPhraseQuery(field.getKey(), text);
            if (inField != null) {
                perField.add(new BoostQuery(inField, field.getValue()));
            }
        }
        return join(Occur.SHOULD, perField);
    }

    private Optional<Query> allOf(AllOf all) {
        List<dev.latchkey.query.Query> wanted = new ArrayList<>();
        List<dev.latchkey.query.Query> unwanted = new ArrayList<>();
        for (var query : all.queries()) {
            if (query instanceof Not not) {
                unwanted.add(not.query());
            } else {
                wanted.add(query);
            }
        }
        Optional<Query> matches =
                wanted.isEmpty() ? Optional.of(new MatchAllDocsQuery()) : join(Occur.MUST, parts(wanted));
        Optional<Query> exceptions = join(Occur.SHOULD, parts(unwanted));
        return exceptions.isEmpty() ? matches : matches.map(query -> Clauses.without(query, exceptions.get()));
    }

    private List<Query> parts(List<dev.latchkey.query.Query> queries) {
        return queries.stream()
                .flatMap(query -> part(query).stream())
                .distinct()
                .toList();
    }

    private static Optional<Query> join(Occur occur, List<Query> queries) {
        return queries.isEmpty() ? Optional.empty() : Optional.of(Clauses.join(occur, queries));
    }
}
