package dev.latchkey.serve.internal.gsa;

import dev.latchkey.document.spi.LanguageTags;
import dev.latchkey.query.Query;
import dev.latchkey.search.DocumentCollections;
import dev.latchkey.serve.internal.web.Parameters;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads the parameters that narrow a search. One that cannot be read finds nothing, and a comment says why. */
final class Restrictions {
    private final Parameters parameters;
    private final DocumentCollections collections;
    private final List<String> comments = new ArrayList<>();
    private final List<Query> fields;
    private final List<Query> places;
    private final Optional<Query> languages;

    Restrictions(Parameters parameters, DocumentCollections collections, String typed) {
        this.parameters = parameters;
        this.collections = collections;
        this.fields = present(
                fields("requiredfields", Query::metadataEquals), fields("partialfields", Query::metadataContains));
        this.places =
                present(typed.startsWith("info:") ? Optional.empty() : expression("site", this::collection), folder());
        this.languages = expression("lr", Restrictions::language);
    }

    /** Whether metadata is asked for, which is a search even without a query. */
    boolean namesFields() {
        return !fields.isEmpty();
    }

    /** All but the languages. */
    Query documents() {
        return comments.isEmpty()
                ? new Query.AllOf(
                        Stream.concat(fields.stream(), places.stream()).toList())
                : Query.anyOf();
    }

    Optional<Query> languages() {
        return languages;
    }

    /** Why nothing can be found, if so. */
    Optional<String> comment() {
        return comments.stream().findFirst();
    }

    private Optional<Query> fields(String name, BiFunction<String, String, Query> test) {
        return expression(name, operand -> {
            List<String> pair = Stream.of(operand.split(":", 2))
                    .map(part -> GsaParameters.unescapeAgain(parameters, part))
                    .toList();
            return pair.size() == 1 ? Query.hasMetadata(pair.get(0)) : test.apply(pair.get(0), pair.get(1));
        });
    }

    private Optional<Query> expression(String name, Function<String, Query> operand) {
        try {
            return FilterExpression.parse(name, parameters.get(name).orElse(""), operand);
        } catch (FilterExpression.UnreadableException e) {
            comments.add(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private Optional<Query> folder() {
        try {
            return parameters.get("sitesearch").map(Query::site);
        } catch (IllegalArgumentException e) {
            comments.add("sitesearch names no host or folder");
            return Optional.empty();
        }
    }

    private Query collection(String name) {
        if (collections.names().contains(name)) {
            return collections.query(name);
        }
        if (!name.equals("default_collection")) {
            comments.add("site names a collection that does not exist");
        }
        return Query.allOf();
    }

    private static Query language(String operand) {
        return LanguageTags.languageOf(operand.replaceFirst("(?i)^lang_", ""))
                .map(Query::language)
                .orElseGet(Query::anyOf);
    }

    private static List<Query> present(Optional<Query> one, Optional<Query> other) {
        return Stream.concat(one.stream(), other.stream()).toList();
    }
}
