package dev.latchkey.lucene;

import dev.latchkey.query.Query.AllOf;
import dev.latchkey.query.Query.AnyOf;
import dev.latchkey.query.Query.AtUrl;
import dev.latchkey.query.Query.Dated;
import dev.latchkey.query.Query.Extension;
import dev.latchkey.query.Query.Matching;
import dev.latchkey.query.Query.MediaType;
import dev.latchkey.query.Query.Narrowed;
import dev.latchkey.query.Query.Not;
import dev.latchkey.query.Query.Phrase;
import dev.latchkey.query.Query.Place;
import dev.latchkey.query.Query.Site;
import dev.latchkey.query.Query.WithMetadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.QueryBuilder;

/** Turns a query into Lucene's terms. A part that holds no word comes out empty, and is left out. */
final class QueryTranslator {
    private static final Map<String, Float> WEIGHTS =
            Map.of(Fields.TITLE, 3f, Fields.TEXT, 1f, Fields.DESCRIPTORS, 0.5f, Fields.URL_WORDS, 1f);

    private final QueryBuilder phrases;
    private final Filters filters;

    QueryTranslator(Analyzer analyzer) {
        this.phrases = new QueryBuilder(analyzer);
        this.filters = new Filters(analyzer);
    }

    Query translate(dev.latchkey.query.Query query) {
        return part(query).orElseGet(MatchNoDocsQuery::new);
    }

    private Optional<Query> part(dev.latchkey.query.Query query) {
        if (query instanceof Phrase phrase) {
            return phrase(phrase);
        }
        if (query instanceof AllOf all) {
            return allOf(all);
        }
        if (query instanceof AnyOf any) {
            return any.queries().isEmpty()
                    ? Optional.of(new MatchNoDocsQuery())
                    : join(Occur.SHOULD, parts(any.queries()));
        }
        if (query instanceof Narrowed narrowed) {
            return part(narrowed.query()).map(scored -> Clauses.filtered(scored, translate(narrowed.filter())));
        }
        if (query instanceof Not) {
            return allOf(new AllOf(List.of(query)));
        }
        return Optional.of(new BoostQuery(new ConstantScoreQuery(filter(query)), 0));
    }

    private Query filter(dev.latchkey.query.Query query) {
        if (query instanceof Site site) {
            return Filters.site(site);
        }
        if (query instanceof MediaType type) {
            return Filters.term(Fields.MEDIA_TYPE, type.type());
        }
        if (query instanceof Extension extension) {
            return Filters.term(Fields.EXTENSION, extension.extension());
        }
        if (query instanceof AtUrl at) {
            return Filters.term(Fields.URL, at.url().toString());
        }
        if (query instanceof Matching matching) {
            return Filters.matching(matching.pattern());
        }
        return query instanceof Dated dated ? Filters.dated(dated.days()) : filters.withMetadata((WithMetadata) query);
    }

    private Optional<Query> phrase(Phrase phrase) {
        List<Query> perField = new ArrayList<>();
        for (String field : fieldsOf(phrase.place())) {
            Query inField = phrases.createPhraseQuery(field, phrase.text());
            if (inField != null) {
                perField.add(new BoostQuery(inField, Objects.requireNonNull(WEIGHTS.get(field))));
            }
        }
        return join(Occur.SHOULD, perField);
    }

    private static List<String> fieldsOf(Place place) {
        return switch (place) {
            case ANYWHERE -> List.of(Fields.TITLE, Fields.TEXT, Fields.DESCRIPTORS);
            case TEXT -> List.of(Fields.TITLE, Fields.TEXT);
            case TITLE -> List.of(Fields.TITLE);
            case URL -> List.of(Fields.URL_WORDS);
        };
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
