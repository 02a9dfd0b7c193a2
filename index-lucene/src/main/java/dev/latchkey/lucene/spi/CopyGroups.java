package dev.latchkey.lucene.spi;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.latchkey.index.Copies;
import dev.latchkey.index.Selection;
import dev.latchkey.lucene.spi.CopySource.Candidate;
import dev.latchkey.query.Facet;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.lucene.util.IOSupplier;

/**
 * Divides a selection's matches into groups that make one hit each. Matches with the same fingerprint are one group, and a {@link
 * CanonicalLink} joins two groups. So an index counts distinct fingerprints, and subtracts the joins.
 */
public final class CopyGroups {
    private final CopySource source;
    private final List<CanonicalLink> links;
    private final DisjointSets fingerprints = new DisjointSets();

    /** Keeps the groups of a snapshot's last selection, which its hits, total and facets all need. */
    public static final class Cache {
        private Optional<Map.Entry<Selection, CopyGroups>> last = Optional.empty();

        /** Where documents are checked, the groups are found anew, since a check's answers change as rules are asked. */
        public CopyGroups of(Selection selection, IOSupplier<CopySource> source) throws IOException {
            if (last.filter(known -> known.getKey().equals(selection)).isEmpty()
                    || !selection.visibility().checked().isEmpty()) {
                last = Optional.of(Map.entry(selection, new CopyGroups(source.get())));
            }
            return last.orElseThrow().getValue();
        }
    }

    private CopyGroups(CopySource source) throws IOException {
        this.source = source;
        this.links = CanonicalLink.among(source);
        links.forEach(link -> join(fingerprints, link));
    }

    /** A number that the fingerprints of one group share. */
    public long groupOf(long fingerprint) {
        return fingerprints.nameOf(fingerprint);
    }

    /** By how many the groups are fewer than the distinct fingerprints. */
    public int joins() {
        return fingerprints.joins();
    }

    /** The same among the matches that have each value of a facet. A value without joins is left out. */
    public Map<String, Integer> joinsByValue(Facet facet) throws IOException {
        if (links.isEmpty()) {
            return Map.of();
        }
        Set<Url> ends = links.stream()
                .flatMap(
                        link -> Stream.of(link.variant().url(), link.canonical().url()))
                .collect(toSet());
        Map<Url, Set<String>> values = source.valuesAt(ends, facet);
        Map<String, DisjointSets> byValue = new HashMap<>();
        for (CanonicalLink link : links) {
            values.getOrDefault(link.variant().url(), Set.of()).stream()
                    .filter(values.getOrDefault(link.canonical().url(), Set.of())::contains)
                    .forEach(value -> join(byValue.computeIfAbsent(value, first -> new DisjointSets()), link));
        }
        return byValue.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, value -> value.getValue().joins()));
    }

    /** See {@link dev.latchkey.index.IndexSnapshot#copiesOf}. */
    public List<Copies> copiesOf(List<Url> matches) throws IOException {
        if (matches.isEmpty()) {
            return List.of();
        }
        Map<Url, Candidate> known =
                source.documentsAt(Set.copyOf(matches)).stream().collect(toMap(Candidate::url, Function.identity()));
        CopyChoice choice = new CopyChoice(source, links);
        // A document that an earlier release indexed is not found by its fingerprint until it has been derived again.
        known.values().forEach(match -> choice.add(groupOf(match.fingerprint()), match));
        source.forEachMatchWith(
                known.values().stream()
                        .flatMap(match -> fingerprints.setOf(match.fingerprint()).stream())
                        .collect(toSet()),
                copy -> {
                    if (!known.containsKey(copy.url())) {
                        choice.add(groupOf(copy.fingerprint()), copy);
                    }
                });
        Map<Long, Copies> byGroup = choice.choose();
        return matches.stream()
                .map(url -> requireNonNull(known.get(url), "The URL is not that of a match"))
                .map(match -> requireNonNull(byGroup.get(groupOf(match.fingerprint()))))
                .toList();
    }

    private static void join(DisjointSets fingerprints, CanonicalLink link) {
        fingerprints.join(link.variant().fingerprint(), link.canonical().fingerprint());
    }
}
