package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.Evidence;
import dev.latchkey.query.Boost;
import dev.latchkey.lucene.spi.words.Lexicon;
import org.apache.lucene.search.IndexSearcher;
import java.util.stream.Stream;
import dev.latchkey.lucene.spi.Clauses;
import java.io.IOException;
import dev.latchkey.query.Order;
import dev.latchkey.query.Signal;
import dev.latchkey.lucene.spi.LuceneDialect;
import dev.latchkey.lucene.spi.QueryTranslator;
import dev.latchkey.lucene.spi.Phrases;
import java.util.List;
import dev.latchkey.url.Url;
import dev.latchkey.lucene.spi.words.IndexLanguages;
import java.util.Map;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import org.apache.lucene.search.Query;
import org.apache.lucene.queries.function.FunctionScoreQuery;
import dev.latchkey.index.Selection;

/** Translates the queries of one snapshot, with what each selection's evidence says about their words. */
final class LuceneQueries {
    private final IndexSearcher searcher;
    private final CommitAcls acls;
    private final List<String> languages;
    private final LuceneDialect dialect;
    private final Phrases<Query> phrases;
    private final List<Lexicon> lexiconsOfAnchors;
    private final Evidence.Cache lastEvidence = new Evidence.Cache();

    LuceneQueries(IndexSearcher searcher, CommitAcls acls, FieldAnalyzer analyzer) throws IOException {
        this.searcher = searcher;
        this.acls = acls;
        this.languages = acls.records().languages();
        this.dialect = new LuceneDialect(new Filters(analyzer, languages)::of);
        this.phrases = analyzer.phrases(dialect, languages);
        this.lexiconsOfAnchors = analyzer.isDefault() && acls.records().hasLinks()
                ? new IndexLanguages(languages, analyzer.lexicons()).inUse()
                : List.of();
    }

    /** For a query that no reader asks, or that ranks nothing. */
    Query filter(dev.latchkey.query.Query query) {
        return translator(Evidence.NONE).filter(query);
    }

    /** A selection's matches, not trimmed yet. */
    Query matches(Selection selection) throws IOException {
        return translatorFor(selection).translate(selection.query());
    }

    /** The same, scored with an order's boosts. */
    Query boosted(Selection selection, Order order) throws IOException {
        Query query = matches(selection);
        for (Boost boost : order.boosts()) {
            query = FunctionScoreQuery.boostByQuery(query, filter(boost.documents()), (float) boost.factor());
        }
        return query;
    }

    List<List<Signal>> signalsOf(Selection selection, Order order, List<Url> urls, Map<Url, Integer> inlinks) throws IOException {
        QueryTranslator<Query> translator = translatorFor(selection);
        translator.translate(selection.query());
        List<Map.Entry<Boost, Query>> boosts =
                order.boosts().stream().map(boost -> Map.entry(boost, filter(boost.documents()))).toList();
        return translator.signals().of(urls, part -> score(part, urls), boosts, inlinks);
    }

    private Map<Url, Float> score(Query query, List<Url> urls) throws IOException {
        Query at = dialect.anyKey(Fields.URL, urls.stream().map(Url::toString).collect(toSet()), 1);
        return Stream.of(searcher.search(Clauses.filtered(query, at), urls.size() + 1, Sorting.of(Order.relevance())).scoreDocs)
                .collect(toMap(Sorting::urlOf, Sorting::relevanceOf));
    }

    private QueryTranslator<Query> translatorFor(Selection selection) throws IOException {
        Evidence.Documents documents =
                new LuceneEvidence(searcher, new Trimming(acls, selection.evidence()), translator(Evidence.NONE));
        return translator(lastEvidence.of(selection, () -> Evidence.gather(selection.query(), documents, lexiconsOfAnchors)));
    }

    private QueryTranslator<Query> translator(Evidence evidence) {
        return new QueryTranslator<>(dialect, phrases, languages, evidence);
    }
}
