package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.latchkey.access.MatchKeys;
import dev.latchkey.access.Principal;
import dev.latchkey.index.StoredGroup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds the stored groups of one point in time by their members, and remembers recent answers. Thread-safe. */
final class Groups {
    private static final int PAGE = 5_000;
    private static final int MAX_OPENED_AT_ONCE = 50;
    private static final int PRINCIPALS_REMEMBERED = 50_000;

    private final PointInTime records;
    private final Cache<Set<Principal>, Set<StoredGroup>> recent = Caffeine.newBuilder()
            .maximumWeight(PRINCIPALS_REMEMBERED)
            .weigher((Set<Principal> members, Set<StoredGroup> groups) -> 1 + members.size() + groups.size())
            .executor(Runnable::run)
            .build();

    Groups(PointInTime records) {
        this.records = records;
    }

    Set<StoredGroup> listing(Collection<Principal> members) throws IOException {
        Set<Principal> asked = Set.copyOf(members);
        Set<StoredGroup> groups = recent.getIfPresent(asked);
        if (groups == null) {
            groups = Set.copyOf(search(asked));
            recent.put(asked, groups);
        }
        return groups;
    }

    void forEach(Consumer<StoredGroup> visitor) throws IOException {
        forEachRecord(Clause.exists(Fields.GROUPS), (key, groups) -> groups.forEach(visitor));
    }

    /** The members, who may be many, are fetched only where a record holds several definitions and one must be picked. */
    private Set<StoredGroup> search(Set<Principal> members) throws IOException {
        Set<String> keys = members.stream()
                .flatMap(member -> MatchKeys.ofHolder(member).stream())
                .map(Key::hashOf)
                .collect(Collectors.toSet());
        Set<StoredGroup> listing = new HashSet<>();
        List<Key> ambiguous = new ArrayList<>();
        forEachRecord(Clause.terms(Fields.MEMBERS, keys), (key, groups) -> {
            if (groups.size() == 1) {
                listing.addAll(groups);
            } else {
                ambiguous.add(key);
            }
        });
        for (List<Key> some : Slices.of(ambiguous, MAX_OPENED_AT_ONCE)) {
            for (JsonNode hit :
                    hits(Clause.records(some), Map.of("size", some.size(), "_source", GroupRecord.FIELDS))) {
                GroupRecord.of(hit.path("_source")).definitions().stream()
                        .filter(definition -> definition.members().stream().anyMatch(keys::contains))
                        .forEach(definition -> listing.add(definition.group()));
            }
        }
        return listing;
    }

    /** Visits each matching record with those of its groups that have members. */
    private void forEachRecord(Clause query, BiConsumer<Key, List<StoredGroup>> visitor) throws IOException {
        Map<String, Object> options = new HashMap<>(
                Map.of("size", PAGE, "sort", List.of(Fields.GROUPS), "docvalue_fields", List.of(Fields.GROUPS)));
        JsonNode hits;
        do {
            hits = hits(query, options);
            for (JsonNode hit : hits) {
                List<StoredGroup> groups = new ArrayList<>();
                for (JsonNode term : hit.path("fields").path(Fields.GROUPS)) {
                    groups.add(GroupTerms.decode(term.asText()));
                }
                visitor.accept(new Key(hit.path("_id").asText()), groups);
                options.put("search_after", hit.path("sort"));
            }
        } while (hits.size() == PAGE);
    }

    private JsonNode hits(Clause query, Map<String, Object> options) throws IOException {
        return records.search(query, options).path("hits").path("hits");
    }
}
