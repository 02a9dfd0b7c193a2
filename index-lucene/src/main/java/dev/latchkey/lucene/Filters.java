package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.Clauses;
import dev.latchkey.lucene.spi.DocumentKeys;
import dev.latchkey.lucene.spi.Millis;
import dev.latchkey.lucene.spi.PageSettings;
import dev.latchkey.lucene.spi.WordFields;
import dev.latchkey.lucene.spi.words.Tokens;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.query.Facet;
import dev.latchkey.query.MetadataTest;
import dev.latchkey.query.Query.AtUrl;
import dev.latchkey.query.Query.Dated;
import dev.latchkey.query.Query.DisplayedAt;
import dev.latchkey.query.Query.Extension;
import dev.latchkey.query.Query.FromSource;
import dev.latchkey.query.Query.InLanguage;
import dev.latchkey.query.Query.LinkingTo;
import dev.latchkey.query.Query.Matching;
import dev.latchkey.query.Query.MediaType;
import dev.latchkey.query.Query.Site;
import dev.latchkey.query.Query.Unquotable;
import dev.latchkey.query.Query.WithMetadata;
import dev.latchkey.query.Range;
import dev.latchkey.url.Url;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.QueryBuilder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The parts of a query that select documents by something other than their words. */
record Filters(FieldAnalyzer analyzer, List<String> languages) {
    private static final Logger LOG = LoggerFactory.getLogger(LuceneIndex.class);

    Query of(dev.latchkey.query.Query query) {
        return new BoostQuery(new ConstantScoreQuery(filter(query)), 0);
    }

    private Query filter(dev.latchkey.query.Query query) {
        if (query instanceof Site site) {
            return site(site);
        }
        if (query instanceof MediaType type) {
            return term(Fields.MEDIA_TYPE, type.type());
        }
        if (query instanceof Extension extension) {
            return term(Fields.EXTENSION, extension.extension());
        }
        if (query instanceof InLanguage language) {
            return term(Fields.LANGUAGE, language.code());
        }
        if (query instanceof FromSource from) {
            return term(Fields.LISTING, from.source().toString());
        }
        if (query instanceof Unquotable) {
            return term(Fields.UNQUOTABLE, Fields.TRUE);
        }
        if (query instanceof AtUrl at) {
            return term(Fields.URL, at.url().toString());
        }
        if (query instanceof LinkingTo linking) {
            return term(Fields.LINKS_TO, DocumentKeys.linkTermOf(linking.target()));
        }
        if (query instanceof DisplayedAt displayed) {
            return term(Fields.DISPLAY_URL, DocumentKeys.linkTermOf(displayed.link()));
        }
        if (query instanceof Matching matching) {
            return matching(matching.pattern());
        }
        return query instanceof Dated dated ? dated(dated.days()) : withMetadata((WithMetadata) query);
    }

    private static Query term(String field, String value) {
        return new TermQuery(new Term(field, value));
    }

    private static Query site(Site site) {
        Query domain = term(Fields.DOMAIN, site.host());
        return site.port().isEmpty() && site.path().equals("/")
                ? domain
                : Clauses.filtered(domain, matching(url -> site.coversRestOf(Url.of(url))));
    }

    /** A pattern that fails does not match. Its error is not passed on, since it could name a hidden document. */
    private static Query matching(UrlPattern pattern) {
        AtomicBoolean logged = new AtomicBoolean();
        return DocumentFilter.of(DocumentFilter.COSTLY, segment -> {
            SortedDocValues urls = DocValues.getSorted(segment, Fields.URL);
            return doc -> {
                try {
                    return pattern.matches(DocumentFilter.text(urls, doc));
                } catch (RuntimeException e) {
                    if (!logged.getAndSet(true)) {
                        LOG.warn("A URL pattern failed during a search, and counts as not matching", e);
                    }
                    return false;
                }
            };
        });
    }

    private static Query dated(Range<LocalDate> days) {
        return NumericDocValuesField.newSlowRangeQuery(Fields.DATE, Millis.firstOf(days), Millis.lastOf(days));
    }

    private Query withMetadata(WithMetadata query) {
        MetadataTest test = query.test();
        if (test instanceof MetadataTest.EqualTo equal) {
            // Another analyzer may tell two cases apart, and so miss the value's words.
            return analyzer.isDefault()
                    ? withWords(query.name(), equal.value(), equal::accepts)
                    : withValue(query.name(), equal::accepts);
        }
        if (test instanceof MetadataTest.Containing containing) {
            List<String> wanted = tokens(containing.words());
            return withWords(
                    query.name(), containing.words(), value -> Collections.indexOfSubList(tokens(value), wanted) >= 0);
        }
        if (test instanceof MetadataTest.NumberIn numbers) {
            return withValue(query.name(), numbers::accepts);
        }
        if (test instanceof MetadataTest.DateIn days) {
            return withValue(query.name(), days::accepts);
        }
        return withValue(query.name(), value -> true);
    }

    /** Of the documents that are analysed as English, only those that have the words somewhere in their metadata need be tested. */
    private Query withWords(String name, String words, Predicate<String> test) {
        Query candidates = PageSettings.includes(name)
                ? null
                : new QueryBuilder(analyzer).createPhraseQuery(WordFields.DESCRIPTORS, words);
        if (candidates == null) {
            return withValue(name, test);
        }
        BooleanQuery.Builder any = new BooleanQuery.Builder().add(candidates, BooleanClause.Occur.SHOULD);
        List<BytesRef> others = languages.stream()
                .filter(code -> !analyzer.lexicons()
                        .of(Optional.of(code))
                        .equals(analyzer.lexicons().english()))
                .map(BytesRef::new)
                .toList();
        any.add(new TermInSetQuery(Fields.LANGUAGE, others), BooleanClause.Occur.SHOULD);
        return Clauses.filtered(any.build(), withValue(name, test));
    }

    private static Query withValue(String name, Predicate<String> test) {
        return DocumentFilter.of(DocumentFilter.COSTLY, segment -> {
            NamedValues values = new NamedValues(segment, Facet.metadata(name));
            Boolean[] passes = new Boolean[values.count()];
            return doc -> {
                for (int number : values.of(doc)) {
                    if (passes[number] == null) {
                        passes[number] = test.test(values.value(number));
                    }
                    if (passes[number]) {
                        return true;
                    }
                }
                return false;
            };
        });
    }

    private List<String> tokens(String text) {
        return Tokens.of(analyzer, WordFields.DESCRIPTORS, text);
    }
}
