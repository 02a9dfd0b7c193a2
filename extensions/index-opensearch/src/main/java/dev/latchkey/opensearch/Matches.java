package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.lucene.spi.CopyGroups;
import dev.latchkey.lucene.spi.Evidence;
import dev.latchkey.lucene.spi.QueryTranslator;
import dev.latchkey.lucene.spi.ScoreParts;
import dev.latchkey.lucene.spi.words.IndexLanguages;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.query.Order;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The documents that match a query and may be seen. The server finds the candidates, and what only a URL can tell is tested here. */
final class Matches {
    private final PointInTime records;
    private final Trimming trimming;
    private final UrlPatterns patterns;
    private final int maxUrlTests;
    private final Clause query;
    private final ScoreParts<Clause> scoreParts;
    private Optional<Clause> exactly = Optional.empty();

    Matches(
            PointInTime records,
            Trimming trimming,
            UrlPatterns patterns,
            IndexLanguages languages,
            Evidence evidence,
            int maxUrlTests)
            throws IOException {
        this.records = records;
        this.trimming = trimming;
        this.patterns = patterns;
        this.maxUrlTests = maxUrlTests;
        Map<UrlPattern, List<Key>> listed = listRemainingPatterns(widest(patterns, languages, evidence));
        QueryTranslator<Clause> translator = OpenSearchDialect.translator(languages, evidence, listed);
        this.query = translator.translate(patterns.rest());
        this.scoreParts = translator.scoreParts();
    }

    /** All that a query can match, whatever its URL patterns say. */
    static Clause widest(UrlPatterns patterns, IndexLanguages languages, Evidence evidence) {
        return OpenSearchDialect.translator(languages, evidence, Map.of()).translate(patterns.widestRest());
    }

    ScoreParts<Clause> scoreParts() {
        return scoreParts;
    }

    /** These documents, and those that only the conditions on their URLs or the trimming's check rule out. */
    Clause candidates() {
        return query.filteredBy(trimming.possiblyShown());
    }

    /** Tests only as many candidates as it takes. A hidden copy never displaces a visible one. */
    List<Match> first(int max, Order order, UnaryOperator<Clause> boosts, Optional<CopyGroups> collapsed)
            throws IOException {
        List<Match> first = new ArrayList<>();
        Set<Long> seen = new HashSet<>();
        Set<Long> seenGroups = new HashSet<>();
        Clause candidates = boosts.apply(candidates());
        Cursor cursor = Cursor.inOrder(records, () -> candidates.without(Match.withFingerprints(seen)), order, max);
        int refused = 0;
        while (first.size() < max) {
            Optional<Match> next = cursor.next().map(Match::of);
            if (next.isEmpty()) {
                break;
            }
            if (!passes(next.get())) {
                checkTests(++refused);
            } else if (collapsed.isEmpty()
                    || (seen.add(next.get().fingerprint())
                            && seenGroups.add(collapsed.get().groupOf(next.get().fingerprint())))) {
                first.add(next.get());
            }
        }
        return first;
    }

    /** Visits the first so many of these documents that a clause matches too, in the order of their URLs. */
    void forEachAmong(Clause some, Map<String, Object> fetched, int max, Consumer<JsonNode> visitor)
            throws IOException {
        Cursor cursor = Cursor.byUrl(records, candidates().filteredBy(some), fetched);
        int visited = 0;
        int refused = 0;
        while (visited < max) {
            Optional<JsonNode> hit = cursor.next();
            if (hit.isEmpty()) {
                return;
            }
            if (passes(Match.of(hit.get()))) {
                visitor.accept(hit.get());
                visited++;
            } else {
                checkTests(++refused);
            }
        }
    }

    /** A clause that matches these documents and no others, as counting needs. */
    Clause exactly() throws IOException {
        if (exactly.isEmpty()) {
            exactly = Optional.of(
                    patterns.hasConditions()
                            ? passingAmong(trimming.possiblyShown())
                            : query.filteredBy(Clause.anyOf(
                                    List.of(trimming.surelyShown(), passingAmong(trimming.toBeChecked())))));
        }
        return exactly.orElseThrow();
    }

    private Clause passingAmong(Clause accesses) throws IOException {
        List<Key> passing = new ArrayList<>();
        forEach(query, accesses, match -> {
            if (passes(match)) {
                passing.add(match.key());
            }
        });
        return Clause.records(passing);
    }

    private Map<UrlPattern, List<Key>> listRemainingPatterns(Clause widest) throws IOException {
        Map<UrlPattern, List<Key>> listed = new HashMap<>();
        patterns.remaining().forEach(pattern -> listed.put(pattern, new ArrayList<>()));
        if (!listed.isEmpty()) {
            forEach(
                    widest,
                    trimming.possiblyShown(),
                    match -> listed.forEach((pattern, keys) -> {
                        if (patterns.matches(pattern, match.url())) {
                            keys.add(match.key());
                        }
                    }));
        }
        return listed;
    }

    private void forEach(Clause wanted, Clause accesses, Consumer<Match> test) throws IOException {
        if (accesses.equals(Clause.NOTHING)) {
            return;
        }
        Cursor cursor = Cursor.byUrl(records, wanted.filteredBy(accesses), Match.FETCH);
        int tested = 0;
        for (Optional<Match> next = cursor.next().map(Match::of);
                next.isPresent();
                next = cursor.next().map(Match::of)) {
            checkTests(++tested);
            test.accept(next.get());
        }
    }

    private boolean passes(Match match) {
        return patterns.meetsConditions(match.url()) && trimming.shows(match);
    }

    private void checkTests(int tests) throws IOException {
        if (tests > maxUrlTests) {
            throw new IOException("the search would test more URLs than the limit mostUrlTests of " + maxUrlTests
                    + ", for a collection, a URL pattern or a rule besides ACLs. Narrow it, or raise the limit");
        }
    }
}
