package dev.latchkey.command;

import dev.latchkey.query.Query;
import dev.latchkey.source.Source;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that select documents from the catalog, so that {@code erase} takes just what {@code list} shows. */
final class Selector {
    @Option(names = "--query", paramLabel = "Q", description = "The documents that match, whoever may read them.")
    @Nullable
    String query;

    @Option(
            names = "--source",
            paramLabel = "SOURCE",
            description = "The documents of \"crawl\", \"host\", \"feed NAME\" or \"connector NAME\".")
    @Nullable
    String source;

    /** Refuses a bad query or source, and all but one way to select: these two, or the command's own alternative. */
    void check(String alternative, boolean alternativeIsGiven) {
        long given = Stream.of(alternativeIsGiven, query != null, source != null)
                .filter(Boolean::booleanValue)
                .count();
        if (given != 1) {
            throw new IllegalArgumentException("Give exactly one of " + alternative + ", --query and --source");
        }
        if (query != null && query.isBlank()) {
            throw new IllegalArgumentException("--query is blank");
        }
        if (source != null) {
            Source.parse(source);
        }
    }

    /** Applies the function for the option that was given. Empty if neither was. */
    <T> Optional<T> select(Function<Query, T> byQuery, Function<Source, T> bySource) {
        return query != null
                ? Optional.of(byQuery.apply(Query.parse(query)))
                : Optional.ofNullable(source).map(Source::parse).map(bySource);
    }
}
