package dev.latchkey.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.query.Query;
import dev.latchkey.url.Url;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a query apart where it holds URL patterns, which the server cannot apply. */
final class UrlPatterns {
    private static final Logger LOG = LoggerFactory.getLogger(OpenSearchIndex.class);
    private static final int LONGEST_PATH = 990;

    private final List<Query> conditions = new ArrayList<>();
    private final Query rest;
    private boolean failureLogged;

    UrlPatterns(Query query) {
        this.rest = takeConditions(replaceLeaves(query, true, (leaf, outcome) -> withoutLongPath(leaf)));
    }

    /** The query without the parts that consist of patterns alone and that every match must meet, as a collection does. */
    Query rest() {
        return rest;
    }

    boolean hasAny() {
        return hasConditions() || !remaining().isEmpty();
    }

    boolean hasConditions() {
        return !conditions.isEmpty();
    }

    /** Whether a URL meets the parts that {@link #rest} lacks. */
    boolean meetsConditions(String url) {
        return conditions.stream().allMatch(condition -> meets(condition, url));
    }

    /** The patterns that are left in the {@link #rest}, whose matches have to be listed for the server. */
    List<UrlPattern> remaining() {
        return leavesOf(rest)
                .flatMap(leaf ->
                        leaf instanceof Query.Matching matching ? Stream.of(matching.pattern()) : Stream.empty())
                .distinct()
                .toList();
    }

    /** A query without patterns that matches all that the {@link #rest} can. */
    Query widestRest() {
        return assume(rest, true);
    }

    /** A pattern that fails does not match. Its error is not passed on, since it could name a hidden document. */
    boolean matches(UrlPattern pattern, String url) {
        try {
            return pattern.matches(url);
        } catch (RuntimeException e) {
            if (!failureLogged) {
                failureLogged = true;
                LOG.warn("A URL pattern failed during a search, and counts as not matching", e);
            }
            return false;
        }
    }

    /** It goes no deeper than this, since a nested part without words is left out with all its conditions. */
    private Query takeConditions(Query query) {
        if (query instanceof Query.Narrowed narrowed) {
            return new Query.Narrowed(takeConditions(narrowed.query()), takeConditions(narrowed.filter()));
        }
        return query instanceof Query.AllOf all
                ? new Query.AllOf(
                        all.queries().stream().map(this::takeIfCondition).toList())
                : takeIfCondition(query);
    }

    private Query takeIfCondition(Query query) {
        List<Query> leaves = leavesOf(query).toList();
        if (leaves.isEmpty() || !leaves.stream().allMatch(Query.Matching.class::isInstance)) {
            return query;
        }
        conditions.add(query);
        return assume(query, true);
    }

    private boolean meets(Query query, String url) {
        if (query instanceof Query.Matching matching) {
            return matches(matching.pattern(), url);
        }
        if (query instanceof Query.Not not) {
            return !meets(not.query(), url);
        }
        return query instanceof Query.AnyOf
                ? partsOf(query).orElseThrow().stream().anyMatch(part -> meets(part, url))
                : partsOf(query).orElseThrow().stream().allMatch(part -> meets(part, url));
    }

    /** The query with an outcome in place of each pattern, and the opposite one below a negation. */
    private static Query assume(Query query, boolean outcome) {
        return replaceLeaves(
                query, outcome, (leaf, assumed) -> leaf instanceof Query.Matching ? constant(assumed) : leaf);
    }

    private static Query constant(boolean outcome) {
        return outcome ? Query.allOf() : Query.anyOf();
    }

    /** The server takes no prefix of more than a thousand bytes, so a folder with such a path becomes a pattern. */
    private static Query withoutLongPath(Query leaf) {
        if (leaf instanceof Query.Site site && site.path().getBytes(UTF_8).length > LONGEST_PATH) {
            return new Query.Narrowed(
                    new Query.Site(site.host(), site.port(), "/"),
                    Query.matching(url -> site.coversRestOf(Url.of(url))));
        }
        return leaf;
    }

    /** Each leaf's replacement is also given the outcome, which is the opposite one below a negation. */
    private static Query replaceLeaves(Query query, boolean outcome, BiFunction<Query, Boolean, Query> replacement) {
        if (query instanceof Query.Not not) {
            return new Query.Not(replaceLeaves(not.query(), !outcome, replacement));
        }
        if (query instanceof Query.Narrowed narrowed) {
            return new Query.Narrowed(
                    replaceLeaves(narrowed.query(), outcome, replacement),
                    replaceLeaves(narrowed.filter(), outcome, replacement));
        }
        if (query instanceof Query.Loose loose) {
            return new Query.Loose(
                    loose.words(),
                    (Query.AllOf) replaceLeaves(loose.bound(), outcome, replacement),
                    loose.required(),
                    loose.synonyms(),
                    loose.neighbours());
        }
        return partsOf(query)
                .map(parts -> parts.stream()
                        .map(part -> replaceLeaves(part, outcome, replacement))
                        .toList())
                .<Query>map(parts -> query instanceof Query.AnyOf ? new Query.AnyOf(parts) : new Query.AllOf(parts))
                .orElseGet(() -> replacement.apply(query, outcome));
    }

    private static Stream<Query> leavesOf(Query query) {
        return partsOf(query)
                .map(parts -> parts.stream().flatMap(UrlPatterns::leavesOf))
                .orElseGet(() -> Stream.of(query));
    }

    /** Empty for a query that joins no others. */
    private static Optional<List<Query>> partsOf(Query query) {
        if (query instanceof Query.AllOf all) {
            return Optional.of(all.queries());
        }
        if (query instanceof Query.AnyOf any) {
            return Optional.of(any.queries());
        }
        if (query instanceof Query.Narrowed narrowed) {
            return Optional.of(List.of(narrowed.query(), narrowed.filter()));
        }
        if (query instanceof Query.Loose loose) {
            return Optional.of(List.of(loose.bound(), Query.phrase(String.join(" ", loose.words()))));
        }
        return query instanceof Query.Not not ? Optional.of(List.of(not.query())) : Optional.empty();
    }
}
