package dev.latchkey.opensearch;

import dev.latchkey.index.Selection;
import dev.latchkey.index.Visibility;
import dev.latchkey.lucene.spi.Evidence;
import dev.latchkey.lucene.spi.QueryTranslator;
import dev.latchkey.lucene.spi.words.IndexLanguages;
import dev.latchkey.lucene.spi.words.Lexicons;
import dev.latchkey.query.Boost;
import dev.latchkey.query.Query;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the {@link Matches} of one snapshot's selections: trimmed, and with what the reader's evidence says about their words. */
final class Selections {
    private record Request(Selection selection, Evidence evidence) {}

    private final View view;
    private final PointInTime records;
    private final Lexicons lexicons;

    private final int maxUrlTests;
    private final Map<Map.Entry<Clause, AccessFilter.Reader>, AccessFilter> filters = new HashMap<>();
    private final Map<Map.Entry<Query, Visibility>, Evidence> evidence = new HashMap<>();

    /** Only the last, since a visibility's check may change its answers once rules have been asked. */
    private Optional<Map.Entry<Request, Matches>> last = Optional.empty();

    Selections(View view, Lexicons lexicons, int maxUrlTests) {
        this.view = view;
        this.records = view.records();
        this.lexicons = lexicons;

        this.maxUrlTests = maxUrlTests;
    }

    Matches matchesOf(Selection selection) throws IOException {
        return matchesOf(new Request(selection, evidenceOf(selection)));
    }

    /** For a read that ranks nothing, and that links have no say in. */
    Matches plainMatchesOf(Selection selection) throws IOException {
        return matchesOf(new Request(selection, Evidence.NONE));
    }

    /** A clause that matches a selection's documents and no others. It is made anew each time, with the check's present answers. */
    Clause documentsOf(Selection selection) throws IOException {
        return find(selection.query(), selection.visibility(), evidenceOf(selection))
                .exactly();
    }

    /** The clause for the documents that a boost applies to. Those of a URL pattern are listed from among the matches. */
    Clause documentsOf(Boost boost, Selection selection) throws IOException {
        Query among = new Query.Narrowed(selection.query(), boost.documents());
        return new UrlPatterns(boost.documents()).hasAny()
                ? find(among, selection.visibility(), evidenceOf(selection)).exactly()
                : plainTranslator().filter(boost.documents());
    }

    Map<Url, Integer> inlinks(Visibility visibility, Collection<Url> targets, int max) throws IOException {
        if (targets.isEmpty() || !view.hasLinks()) {
            return Map.of();
        }
        Inlinks inlinks = new Inlinks(records, targets);
        return inlinks.count(surelyShown(visibility, inlinks.sources()), max);
    }

    /** Those of some documents that are seen without a check. */
    private Clause surelyShown(Visibility visibility, Clause documents) throws IOException {
        return documents.filteredBy(
                trimmingOf(visibility.withoutChecks(), documents).surelyShown());
    }

    IndexLanguages languages() throws IOException {
        return new IndexLanguages(view.languages(), lexicons);
    }

    private Matches matchesOf(Request request) throws IOException {
        if (last.filter(known -> known.getKey().equals(request)).isEmpty()) {
            Selection selection = request.selection();
            last = Optional.of(Map.entry(request, find(selection.query(), selection.visibility(), request.evidence())));
        }
        return last.orElseThrow().getValue();
    }

    private Matches find(Query query, Visibility visibility, Evidence evidence) throws IOException {
        UrlPatterns patterns = new UrlPatterns(query);
        Trimming trimming = trimmingOf(visibility, Matches.widest(patterns, languages(), evidence));
        return new Matches(records, trimming, patterns, languages(), evidence, maxUrlTests);
    }

    Evidence evidenceOf(Selection selection) throws IOException {
        Map.Entry<Query, Visibility> key = Map.entry(selection.query(), selection.evidence());
        Evidence known = evidence.get(key);
        if (known == null) {
            Evidence.Documents documents =
                    new OpenSearchEvidence(records, plainTranslator(), some -> surelyShown(selection.evidence(), some));
            known = Evidence.gather(
                    selection.query(), documents, view.hasLinks() ? languages().inUse() : List.of());
            evidence.put(key, known);
        }
        return known;
    }

    private QueryTranslator<Clause> plainTranslator() throws IOException {
        return OpenSearchDialect.translator(languages(), Evidence.NONE, Map.of());
    }

    private Trimming trimmingOf(Visibility visibility, Clause query) throws IOException {
        AccessFilter.Reader reader = AccessFilter.Reader.of(visibility);
        AccessFilter filter = filters.get(Map.entry(query, reader));
        if (filter == null) {
            filter = view.filters().among(query, reader);
            filters.put(Map.entry(query, reader), filter);
        }
        return new Trimming(filter, visibility.check());
    }
}
