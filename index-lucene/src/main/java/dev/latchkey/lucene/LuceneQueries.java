package dev.latchkey.lucene;

import dev.latchkey.index.Selection;
import dev.latchkey.lucene.spi.Evidence;
import dev.latchkey.lucene.spi.LuceneDialect;
import dev.latchkey.lucene.spi.Phrases;
import dev.latchkey.lucene.spi.QueryTranslator;
import dev.latchkey.lucene.spi.ScoreParts;
import dev.latchkey.lucene.spi.words.IndexLanguages;
import dev.latchkey.lucene.spi.words.Lexicon;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermStates;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.jspecify.annotations.Nullable;

/** Translates the queries of one snapshot, with what each selection's evidence says about their words. */
final class LuceneQueries {
    /** A selection's query in Lucene's terms, with the parts that add to its scores. */
    record Translation(Selection selection, Evidence evidence, Query matches, ScoreParts<Query> parts) {
        boolean fits(Selection other) {
            return selection.query().equals(other.query())
                    && selection.evidence().equals(other.evidence());
        }
    }

    private final IndexSearcher searcher;
    private final CommitAcls acls;
    private final List<String> languages;
    private final LuceneDialect dialect;
    private final Phrases<Query> phrases;
    private final List<Lexicon> lexiconsOfAnchors;

    /** A search uses each term several times, and most of its spellings are in no document. */
    private final Map<Term, Query> termQueries = new HashMap<>();

    /** A search needs the same one for its hits, its total and its facets. */
    private @Nullable Translation last;

    LuceneQueries(IndexSearcher searcher, CommitAcls acls, FieldAnalyzer analyzer) throws IOException {
        this.searcher = searcher;
        this.acls = acls;
        this.languages = acls.records().languages();
        this.dialect = new LuceneDialect(
                new Filters(analyzer, languages)::of, term -> termQueries.computeIfAbsent(term, this::lookUp));
        this.phrases = analyzer.phrases(dialect, languages);
        this.lexiconsOfAnchors = analyzer.isDefault() && acls.records().hasLinks()
                ? new IndexLanguages(languages, analyzer.lexicons()).inUse()
                : List.of();
    }

    /** For a query that no reader asks, or that ranks nothing. */
    Query filter(dev.latchkey.query.Query query) {
        return translator(Evidence.NONE).filter(query);
    }

    /** A selection's query. Its matches are not trimmed yet. */
    Translation translate(Selection selection) throws IOException {
        if (last == null || !last.fits(selection)) {
            QueryTranslator<Query> translator = translatorFor(selection);
            last = new Translation(
                    selection, translator.evidence(), translator.translate(selection.query()), translator.scoreParts());
        }
        return last;
    }

    private QueryTranslator<Query> translatorFor(Selection selection) throws IOException {
        Evidence.Documents documents =
                new LuceneEvidence(searcher, new Trimming(acls, selection.evidence()), translator(Evidence.NONE));
        return translator(Evidence.gather(selection.query(), documents, lexiconsOfAnchors));
    }

    private Query lookUp(Term term) {
        TermStates states = Uncheck.get(() -> TermStates.build(searcher, term, true));
        return states.docFreq() == 0 ? new MatchNoDocsQuery() : new TermQuery(term, states);
    }

    private QueryTranslator<Query> translator(Evidence evidence) {
        return new QueryTranslator<>(dialect, phrases, languages, evidence);
    }
}
