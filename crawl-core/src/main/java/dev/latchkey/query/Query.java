package dev.latchkey.query;

import dev.latchkey.document.spi.LanguageTags;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A condition on documents. {@link #parse} reads what a person typed. The other factories build the same in code, and
 * take their text literally: operators in it mean nothing.
 */
public sealed interface Query {
    /** Reads a query, all of whose words a document must have. Any text is valid: what is not an operator is a word. */
    static Query parse(String typed) {
        return QueryParser.parse(typed);
    }

    /** Reads a query as a search box does: a document need not have every {@linkplain Loose loose} word. */
    static Query parseLoosely(String typed) {
        return QueryParser.parseLoosely(typed);
    }

    /** A word, or words that follow each other, anywhere in a document. */
    static Query phrase(String text) {
        return new Phrase(Place.ANYWHERE, text);
    }

    /**
     * The words that start with a text, anywhere in a document: {@code reimburs*}.
     *
     * @throws IllegalArgumentException if it has fewer than three letters or digits
     */
    static Query prefix(String start) {
        return new Prefix(Place.ANYWHERE, start);
    }

    /** The documents in a language, named by a tag such as {@code de}: {@code lang:}. */
    static Query language(String tag) {
        return new InLanguage(LanguageTags.require(tag));
    }

    /** A word or phrase in the title: {@code intitle:}. */
    static Query inTitle(String text) {
        return new Phrase(Place.TITLE, text);
    }

    /** A word or phrase in the title or the text: {@code intext:}. */
    static Query inText(String text) {
        return new Phrase(Place.TEXT, text);
    }

    /** A word or phrase in the URL: {@code inurl:}. */
    static Query inUrl(String text) {
        return new Phrase(Place.URL, text);
    }

    /**
     * A host and its subdomains, or a folder of theirs and all below it: {@code site:}.
     *
     * @throws IllegalArgumentException if the text is not of the form {@code host[:port][/path]}
     */
    static Query site(String site) {
        return Site.parse(site)
                .orElseThrow(
                        () -> new IllegalArgumentException("A site has the form host[:port][/path], unlike " + site));
    }

    /** A real type, named by its usual extension or as a media type: {@code filetype:}. */
    static Query fileType(String type) {
        return new AnyOf(
                FileTypes.named(type).stream().<Query>map(MediaType::new).toList());
    }

    /** The extension in the URL, in any case: {@code ext:}. */
    static Query extension(String extension) {
        return new Extension(extension.replaceFirst("^\\.", "").toLowerCase(Locale.ROOT));
    }

    /** The one document at a URL: {@code info:}. */
    static Query url(String url) {
        return new AtUrl(Url.of(url));
    }

    /** The documents that link to a URL, whether or not that is indexed: {@code link:}. */
    static Query linkingTo(String url) {
        return new LinkingTo(Url.of(url));
    }

    /** The documents whose source has given them this display URL, with this very fragment or none. */
    static Query displayedAt(String link) {
        return new DisplayedAt(Url.ofLink(link));
    }

    /** The documents whose URLs match a pattern. */
    static Query matching(UrlPattern pattern) {
        return new Matching(pattern);
    }

    /** The documents that belong to a source, such as {@code Source.connector("wiki")}. */
    static Query from(Source source) {
        return new FromSource(source);
    }

    /** The documents whose date, in UTC, is in a range: {@code daterange:}. */
    static Query dated(Range<LocalDate> days) {
        return new Dated(days);
    }

    /** The documents that have metadata of a name: {@code inmeta:name}. */
    static Query hasMetadata(String name) {
        return new WithMetadata(name, new MetadataTest.Present());
    }

    /** A whole value, in any case: {@code inmeta:name=value}. */
    static Query metadataEquals(String name, String value) {
        return new WithMetadata(name, new MetadataTest.EqualTo(value));
    }

    /** A word or phrase within a value: {@code inmeta:name~word}. */
    static Query metadataContains(String name, String words) {
        return new WithMetadata(name, new MetadataTest.Containing(words));
    }

    /** A value that is a number in a range: {@code inmeta:name:30..50}. */
    static Query metadataNumber(String name, Range<Double> numbers) {
        return new WithMetadata(name, new MetadataTest.NumberIn(numbers));
    }

    /** A value that is a date in a range: {@code inmeta:name:daterange:2026-01-01..}. */
    static Query metadataDate(String name, Range<LocalDate> days) {
        return new WithMetadata(name, new MetadataTest.DateIn(days));
    }

    /** The documents that match every query. With none, all documents. */
    static Query allOf(Query... queries) {
        return new AllOf(List.of(queries));
    }

    /** The documents that match at least one query. With none, no document. */
    static Query anyOf(Query... queries) {
        return new AnyOf(List.of(queries));
    }

    /** The documents that do not match. */
    static Query not(Query query) {
        return new Not(query);
    }

    /** The documents that match this query and another. */
    default Query and(Query other) {
        return new AllOf(joined(this instanceof AllOf all ? all.queries() : List.of(this), other));
    }

    /** The documents that match this query or another. */
    default Query or(Query other) {
        return new AnyOf(joined(this instanceof AnyOf any ? any.queries() : List.of(this), other));
    }

    /** Queries that are joined one by one stay in one list, since nested ones would overflow the stack. */
    private static List<Query> joined(List<Query> earlier, Query last) {
        return Stream.concat(earlier.stream(), Stream.of(last)).toList();
    }

    /** Where words are looked for. */
    enum Place {
        /** The title, the text, the metadata, and the names of the file and its folders. */
        ANYWHERE,
        TITLE,
        /** The title and the text. */
        TEXT,
        URL
    }

    /** See {@link #phrase}. One that holds no word, such as {@code &}, is left out of the query around it. */
    record Phrase(Place place, String text) implements Query {}

    /**
     * Words that were typed with no quotation mark, operator or {@code AND}.
     *
     * @param bound the rest of what was typed, which a document must match exactly
     * @param required which of the words a document must have
     * @param synonyms for some of the words, the words and phrases that may stand in their place
     * @param neighbours documents that are near the words in meaning, and so need not have them. The nearest has 1, and the others less
     */
    record Loose(
            List<String> words,
            AllOf bound,
            Required required,
            Map<String, List<String>> synonyms,
            Map<Url, Float> neighbours)
            implements Query {
        /** Which of the words a document must have. */
        public enum Required {
            /** Every one, function words too. */
            ALL,
            /** All content words if they are three at most, and else any. */
            USUAL,
            /** Any content word. */
            ANY
        }

        /** Copies the list and the maps. */
        public Loose {
            words = List.copyOf(words);
            synonyms = Map.copyOf(synonyms);
            neighbours = Map.copyOf(neighbours);
        }

        /** The same, with more or fewer of its words required. */
        public Loose requiring(Required others) {
            return new Loose(words, bound, others, synonyms, neighbours);
        }

        /** The same, with other neighbours. */
        public Loose near(Map<Url, Float> others) {
            return new Loose(words, bound, required, synonyms, others);
        }

        /** What may stand in the place of one of its words. */
        public List<String> synonymsOf(String word) {
            return synonyms.getOrDefault(word, List.of());
        }
    }

    /** See {@link #prefix}. In the URL, it finds only the whole word. */
    record Prefix(Place place, String start) implements Query {
        private static final int MIN_LETTERS = 3;

        /** Refuses a start that too many words have. */
        public Prefix {
            if (!isLongEnough(start)) {
                throw new IllegalArgumentException(
                        "A prefix needs " + MIN_LETTERS + " letters or digits, unlike " + start);
            }
        }

        static boolean isLongEnough(String start) {
            return start.codePoints().filter(Character::isLetterOrDigit).count() >= MIN_LETTERS;
        }
    }

    /** See {@link #language}. */
    record InLanguage(String code) implements Query {}

    /** One media type of a {@link #fileType}. */
    record MediaType(String type) implements Query {}

    /** See {@link #extension}. */
    record Extension(String extension) implements Query {}

    /** The documents that allow no snippet, or have no text for one. */
    record Unquotable() implements Query {}

    /** See {@link #url}. */
    record AtUrl(Url url) implements Query {}

    /** See {@link #linkingTo}. */
    record LinkingTo(Url target) implements Query {}

    /** See {@link #displayedAt}. */
    record DisplayedAt(Url link) implements Query {}

    /** See {@link #matching}. */
    record Matching(UrlPattern pattern) implements Query {}

    /** See {@link #from}. */
    record FromSource(Source source) implements Query {}

    /** See {@link #dated}. */
    record Dated(Range<LocalDate> days) implements Query {}

    /** The documents in which some value under a name passes a test. */
    record WithMetadata(String name, MetadataTest test) implements Query {
        /** Puts the name in lower case, as metadata does. */
        public WithMetadata {
            name = name.strip().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * See {@link #site}.
     *
     * @param host the host or domain
     * @param port a colon and the port; empty for any
     * @param path the folder or file, in normal form
     */
    record Site(String host, String port, String path) implements Query {
        static Optional<Query> parse(String site) {
            String bare = site.strip().replaceFirst("^([a-zA-Z][a-zA-Z0-9+.-]*://)?(\\*?\\.)?", "");
            return Url.parse("http://" + bare).map(url -> {
                String port = url.authority().substring(url.host().length());
                return new Site(url.host(), port.equals(":443") ? "" : port, url.path());
            });
        }

        /** Whether a URL on this site's host is also at its port and path. */
        public boolean coversRestOf(Url url) {
            boolean inFolder = url.path().startsWith(path.endsWith("/") ? path : path + '/');
            return url.authority().endsWith(port) && (inFolder || url.path().equals(path));
        }
    }

    /** See {@link #allOf}. */
    record AllOf(List<Query> queries) implements Query {
        /** Copies the list. */
        public AllOf {
            queries = List.copyOf(queries);
        }
    }

    /** See {@link #anyOf}. */
    record AnyOf(List<Query> queries) implements Query {
        /** Copies the list. */
        public AnyOf {
            queries = List.copyOf(queries);
        }
    }

    /** The documents of a query that also match a filter, which has no say in their ranking. */
    record Narrowed(Query query, Query filter) implements Query {}

    /** See {@link #not}. */
    record Not(Query query) implements Query {}
}
