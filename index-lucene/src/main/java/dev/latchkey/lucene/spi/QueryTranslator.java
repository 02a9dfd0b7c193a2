package dev.latchkey.lucene.spi;

import dev.latchkey.query.Query;
import dev.latchkey.query.Query.AllOf;
import dev.latchkey.query.Query.AnyOf;
import dev.latchkey.query.Query.Narrowed;
import dev.latchkey.query.Query.Not;
import dev.latchkey.query.Query.Phrase;
import dev.latchkey.query.Query.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a query into an engine's terms. A part that holds no word comes out empty, and is left out.
 *
 * @param languages the codes of those that the index holds
 * @param inSentence whether the words are those of a long query
 */
public record QueryTranslator<Q>(Dialect<Q> dialect, Phrases<Q> phrases, List<String> languages, boolean inSentence) {
    /** How many other words may stand between two that count as near. */
    private static final int NEAR = 2;

    private static final float WEIGHT_OF_NEARNESS = 0.2f;
    private static final Pattern FILE_NAME = Pattern.compile("(.+)\\.(\\p{Alnum}++)");

    public QueryTranslator(Dialect<Q> dialect, Phrases<Q> phrases, List<String> languages) {
        this(dialect, phrases, languages, false);
    }

    public Q translate(Query query) {
        return part(query).orElseGet(dialect::nothing);
    }

    private Optional<Q> part(Query query) {
        if (query instanceof Phrase phrase) {
            return phrase(phrase);
        }
        if (query instanceof Query.Prefix prefix) {
            return join(
                    WordFields.at(prefix.place()).stream()
                            .flatMap(field ->
                                    phrases
                                            .prefix(field, prefix.start(), WordFields.weightOf(field, inSentence))
                                            .stream())
                            .toList(),
                    dialect::anyOf);
        }
        if (query instanceof Query.Loose loose) {
            LooseQueries words = new LooseQueries(loose, languages);
            return new QueryTranslator<>(dialect, phrases, languages, words.isSentence()).loose(words.plan());
        }
        if (query instanceof AllOf all) {
            return allOf(all);
        }
        if (query instanceof AnyOf any) {
            return any.queries().isEmpty()
                    ? Optional.of(dialect.nothing())
                    : join(parts(any.queries()), dialect::anyOf);
        }
        if (query instanceof Narrowed narrowed) {
            return part(narrowed.query()).map(scored -> dialect.filtered(scored, translate(narrowed.filter())));
        }
        if (query instanceof Not) {
            return allOf(new AllOf(List.of(query)));
        }
        return Optional.of(dialect.filter(query));
    }

    private Optional<Q> loose(LooseQueries.Plan plan) {
        List<Q> preferred = new ArrayList<>(parts(plan.preferred()));
        for (LooseQueries.Neighbours pair : plan.neighbours()) {
            phrases.near(WordFields.TEXT, pair.first() + ' ' + pair.second(), NEAR + pair.between(), WEIGHT_OF_NEARNESS)
                    .ifPresent(preferred::add);
        }
        return part(plan.required())
                .map(required -> preferred.isEmpty() ? required : dialect.preferring(required, preferred));
    }

    private Optional<Q> phrase(Phrase phrase) {
        List<Q> perField = new ArrayList<>();
        for (String field : WordFields.at(phrase.place())) {
            phrases.phrase(field, phrase.text(), WordFields.weightOf(field, inSentence))
                    .ifPresent(perField::add);
        }
        if (phrase.place() == Place.ANYWHERE) {
            wholeFileName(phrase.text()).ifPresent(perField::add);
        }
        return join(perField, dialect::anyOf);
    }

    /** An extension is not among a document's words, or "html" would find every page. So it is looked for in the URL. */
    private Optional<Q> wholeFileName(String text) {
        Matcher name = FILE_NAME.matcher(text);
        if (!name.matches()) {
            return Optional.empty();
        }
        Query inUrl = Query.allOf(Query.extension(name.group(2)), Query.inUrl(text));
        return phrases.phrase(
                        WordFields.DESCRIPTORS, name.group(1), WordFields.weightOf(WordFields.DESCRIPTORS, inSentence))
                .map(scored -> dialect.filtered(scored, translate(inUrl)));
    }

    private Optional<Q> allOf(AllOf all) {
        List<Query> wanted = new ArrayList<>();
        List<Query> unwanted = new ArrayList<>();
        for (Query query : all.queries()) {
            if (query instanceof Not not) {
                unwanted.add(not.query());
            } else {
                wanted.add(query);
            }
        }
        Optional<Q> matches =
                wanted.isEmpty() ? Optional.of(dialect.everything()) : join(parts(wanted), dialect::allOf);
        Optional<Q> exceptions = join(parts(unwanted), dialect::anyOf);
        return exceptions.isEmpty() ? matches : matches.map(query -> dialect.without(query, exceptions.get()));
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
