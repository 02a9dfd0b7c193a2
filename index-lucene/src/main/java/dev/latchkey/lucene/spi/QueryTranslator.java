package dev.latchkey.lucene.spi;

import dev.latchkey.query.Query;
import dev.latchkey.query.Query.AllOf;
import dev.latchkey.query.Query.AnyOf;
import dev.latchkey.query.Query.Narrowed;
import dev.latchkey.query.Query.Not;
import dev.latchkey.query.Query.Phrase;
import dev.latchkey.query.Query.Place;
import dev.latchkey.query.Signal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns a query into an engine's terms. A part that holds no word comes out empty, and is left out.
 *
 * @param languages the codes of those that the index holds
 * @param scoreParts gets each part that adds to a score
 */
public record QueryTranslator<Q>(
        Dialect<Q> dialect, Phrases<Q> phrases, List<String> languages, Evidence evidence, ScoreParts<Q> scoreParts) {
    private static final Pattern FILE_NAME = Pattern.compile("(.+)\\.(\\p{Alnum}++)");

    /** One that has noted no signal yet. */
    public QueryTranslator(Dialect<Q> dialect, Phrases<Q> phrases, List<String> languages, Evidence evidence) {
        this(dialect, phrases, languages, evidence, new ScoreParts<>(dialect));
    }

    public Q translate(Query query) {
        return part(query).orElseGet(dialect::nothing);
    }

    /** For a query that has no say in a score. */
    public Q filter(Query query) {
        return forFilters().translate(query);
    }

    Optional<Q> part(Query query) {
        if (query instanceof Phrase phrase) {
            refineByVeryWord(phrase);
            return phrase(phrase, evidence.weightOf(phrase));
        }
        if (query instanceof Query.Prefix prefix) {
            return join(
                    inFields(
                            prefix.place(),
                            prefix.start() + '*',
                            field -> phrases.prefix(field, prefix.start(), WordFields.weightOf(field))),
                    dialect::anyOf);
        }
        if (query instanceof Query.Loose loose) {
            return new LooseWords<>(this, loose).translate();
        }
        if (query instanceof AllOf all) {
            return scoreParts.onlyWhereItMatches(() -> allOf(List.of(), all));
        }
        if (query instanceof AnyOf any) {
            return any.queries().isEmpty()
                    ? Optional.of(dialect.nothing())
                    : join(parts(any.queries()), dialect::anyOf);
        }
        if (query instanceof Narrowed narrowed) {
            return part(narrowed.query()).map(scored -> dialect.filtered(scored, filter(narrowed.filter())));
        }
        if (query instanceof Not) {
            return allOf(List.of(), new AllOf(List.of(query)));
        }
        return Optional.of(dialect.filter(query));
    }

    Optional<Q> phrase(Phrase phrase, float weight) {
        List<Q> any = new ArrayList<>(inFields(
                phrase.place(),
                phrase.text(),
                field -> phrases.phrase(field, phrase.text(), weight * WordFields.weightOf(field))));
        if (phrase.place() == Place.ANYWHERE) {
            wholeFileName(phrase.text(), weight)
                    .ifPresent(name -> any.add(scoreParts.note(Signal.Kind.URL, phrase.text(), name)));
        }
        return join(any, dialect::anyOf);
    }

    /** Prefers the documents that spell a word as it was typed. */
    void refineByVeryWord(Phrase phrase) {
        for (String field : WordFields.at(phrase.place())) {
            phrases.veryWord(field, phrase.text(), evidence.weightOf(phrase) * WordFields.weightOf(field))
                    .ifPresent(word -> scoreParts.refine(WordFields.signalOf(field), phrase.text(), word));
        }
    }

    private List<Q> inFields(Place place, String subject, Function<String, Optional<Q>> inField) {
        return WordFields.at(place).stream()
                .flatMap(field ->
                        inField
                                .apply(field)
                                .map(part -> scoreParts.note(WordFields.signalOf(field), subject, part))
                                .stream())
                .toList();
    }

    /** An extension is not among a document's words, or "html" would find every page. So it is looked for in the URL. */
    private Optional<Q> wholeFileName(String text, float weight) {
        Matcher name = FILE_NAME.matcher(text);
        if (!name.matches()) {
            return Optional.empty();
        }
        Query inUrl = Query.allOf(Query.extension(name.group(2)), Query.inUrl(text));
        return phrases.phrase(
                        WordFields.DESCRIPTORS, name.group(1), weight * WordFields.weightOf(WordFields.DESCRIPTORS))
                .map(scored -> dialect.filtered(scored, filter(inUrl)));
    }

    /** The documents that match a query, and some others that are translated already. */
    Optional<Q> allOf(List<Q> translated, AllOf all) {
        List<Query> wanted = new ArrayList<>();
        List<Query> unwanted = new ArrayList<>();
        for (Query query : all.queries()) {
            if (query instanceof Not not) {
                unwanted.add(not.query());
            } else {
                wanted.add(query);
            }
        }
        List<Q> required = Stream.concat(parts(wanted).stream(), translated.stream())
                .distinct()
                .toList();
        Optional<Q> matches = wanted.isEmpty() && translated.isEmpty()
                ? Optional.of(dialect.everything())
                : join(required, dialect::allOf);
        Optional<Q> exceptions = join(forFilters().parts(unwanted), dialect::anyOf);
        return exceptions.isEmpty() ? matches : matches.map(query -> dialect.without(query, exceptions.get()));
    }

    private QueryTranslator<Q> forFilters() {
        return new QueryTranslator<>(dialect, phrases, languages, Evidence.NONE);
    }

    private List<Q> parts(List<Query> queries) {
        return queries.stream()
                .flatMap(query -> part(query).stream())
                .distinct()
                .toList();
    }

    private Optional<Q> join(List<Q> queries, Function<List<Q>, Q> joiner) {
        return queries.isEmpty() ? Optional.empty() : Optional.of(joiner.apply(queries));
    }
}
