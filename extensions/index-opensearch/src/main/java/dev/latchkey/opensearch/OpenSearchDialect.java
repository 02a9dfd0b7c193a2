package dev.latchkey.opensearch;

import dev.latchkey.lucene.spi.Dialect;
import dev.latchkey.lucene.spi.DocumentKeys;
import dev.latchkey.lucene.spi.Evidence;
import dev.latchkey.lucene.spi.Millis;
import dev.latchkey.lucene.spi.Phrases;
import dev.latchkey.lucene.spi.QueryTranslator;
import dev.latchkey.lucene.spi.words.IndexLanguages;
import dev.latchkey.lucene.spi.words.Lexicon;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.query.Query;
import dev.latchkey.query.Range;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * OpenSearch's queries.
 *
 * @param english by which metadata is searched
 * @param patterns stands in for a URL pattern, which only this process can apply
 */
record OpenSearchDialect(Lexicon english, Function<UrlPattern, Clause> patterns) implements Dialect<Clause> {

    /** A translator for an index that holds some languages. URL patterns match the records that are listed for them. */
    static QueryTranslator<Clause> translator(
            IndexLanguages languages, Evidence evidence, Map<UrlPattern, List<Key>> listed) {
        OpenSearchDialect dialect = new OpenSearchDialect(
                languages.lexicons().english(), pattern -> Clause.records(listed.getOrDefault(pattern, List.of())));
        return new QueryTranslator<>(
                dialect, new Phrases.Default<>(dialect, languages.inUse()), languages.codes(), evidence);
    }

    @Override
    public Clause everything() {
        return Clause.EVERYTHING;
    }

    @Override
    public Clause nothing() {
        return Clause.NOTHING;
    }

    @Override
    public Clause terms(String field, List<String> terms, float weight) {
        return Clause.phrase(field, Words.sequenceOf(terms), shareOf(weight, terms));
    }

    @Override
    public Clause near(String field, List<String> terms, int moves, float weight) {
        return Clause.near(field, Words.sequenceOf(terms), moves, shareOf(weight, terms));
    }

    @Override
    public Clause preferring(Clause required, List<Clause> preferred) {
        return required.preferring(preferred);
    }

    @Override
    public Clause prefix(String field, String start, float weight) {
        return Clause.constant(Clause.prefix(field, start), weight);
    }

    @Override
    public Clause constant(Clause query, float weight) {
        return Clause.constant(query, weight);
    }

    @Override
    public Clause anyKey(String field, Set<String> terms, float weight) {
        return Clause.constant(Clause.terms(field, terms), weight);
    }

    @Override
    public Clause filter(Query query) {
        return Clause.filters(List.of(condition(query)));
    }

    @Override
    public Clause allOf(List<Clause> queries) {
        return Clause.allOf(queries);
    }

    @Override
    public Clause anyOf(List<Clause> queries) {
        return Clause.anyOf(queries);
    }

    @Override
    public Clause bestOf(List<Clause> queries) {
        return queries.size() == 1 ? queries.get(0) : new Clause("dis_max", Map.of("queries", queries));
    }

    @Override
    public Clause without(Clause wanted, Clause unwanted) {
        return wanted.without(unwanted);
    }

    @Override
    public Clause filtered(Clause scored, Clause filter) {
        return scored.filteredBy(filter);
    }

    /** The server scores a phrase once for each of its terms. */
    private static float shareOf(float weight, List<String> terms) {
        return weight / terms.size();
    }

    private Clause condition(Query query) {
        if (query instanceof Query.FromSource from) {
            return Clause.term(Fields.OWNER, from.source().toString());
        }
        if (query instanceof Query.Site site) {
            return site(site);
        }
        if (query instanceof Query.MediaType type) {
            return Clause.term(Fields.MEDIA_TYPE, type.type());
        }
        if (query instanceof Query.Extension extension) {
            return Clause.term(Fields.EXTENSION, extension.extension());
        }
        if (query instanceof Query.InLanguage language) {
            return Clause.term(Fields.LANGUAGE, language.code());
        }
        if (query instanceof Query.Unquotable) {
            return Clause.exists(Fields.UNQUOTABLE);
        }
        if (query instanceof Query.AtUrl at) {
            return Clause.records(List.of(Key.of(at.url())));
        }
        if (query instanceof Query.LinkingTo linking) {
            return Clause.term(Fields.LINKS_TO, DocumentKeys.linkTermOf(linking.target()));
        }
        if (query instanceof Query.DisplayedAt displayed) {
            return Clause.term(Fields.DISPLAY_URL, DocumentKeys.linkTermOf(displayed.link()));
        }
        if (query instanceof Query.Matching matching) {
            return patterns.apply(matching.pattern());
        }
        return query instanceof Query.Dated dated
                ? dated(dated.days())
                : NamedValues.matching((Query.WithMetadata) query, english);
    }

    private static Clause site(Query.Site site) {
        List<Clause> parts = new ArrayList<>(List.of(Clause.term(Fields.DOMAIN, site.host())));
        if (!site.port().isEmpty()) {
            parts.add(Clause.term(Fields.PORT, site.port()));
        }
        if (!site.path().equals("/")) {
            String folder = site.path().endsWith("/") ? site.path() : site.path() + '/';
            parts.add(Clause.anyOf(List.of(Clause.term(Fields.PATH, site.path()), Clause.prefix(Fields.PATH, folder))));
        }
        return Clause.allOf(parts);
    }

    private static Clause dated(Range<LocalDate> days) {
        return Clause.between(Fields.DATE, Millis.firstOf(days), Millis.lastOf(days));
    }
}
