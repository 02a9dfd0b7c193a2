package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.UrlRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Deletes what one {@link Sweep} finds that nothing needs. Each write is on condition that the record is still as the sweep saw it.
 *
 * <p>A record that holds only fencing tokens goes once all of them are spent. A node that nothing refers to is marked, and
 * goes in a later sweep. A writer stores a node anew, without the mark, whenever a sweep has begun since it last did.
 */
final class UnusedRecords {
    /** More than an index can have shards, and so more than the records that share a sequence number. */
    private static final int PAGE = 2_000;

    private static final String SUBJECT = "a record that nothing needs";
    private static final List<String> FIELDS = Stream.of(
                    FencedRecord.FIELDS, GroupRecord.FIELDS, List.of(Fields.UNUSED))
            .flatMap(List::stream)
            .toList();

    private final PointInTime seen;
    private final Records records;
    private final long floor;

    /** The server cannot be asked for these, since format 1 did not index them. */
    private final Set<Key> nodesOfFormat1 = new HashSet<>();

    UnusedRecords(PointInTime seen, Records records, long floor) {
        this.seen = seen;
        this.records = records;
        this.floor = floor;
    }

    void reclaim() throws IOException {
        Clause hasUrl = Clause.exists(Fields.URL);
        reclaimAmong(hasUrl.without(Clause.exists(Fields.ACLS)));
        reclaimAmong(Clause.EVERYTHING.without(Clause.anyOf(List.of(hasUrl, Clause.exists(Fields.GROUPS)))));
    }

    /** Each shard has its own sequence numbers, so a page begins with the number on which the last one ended. */
    private void reclaimAmong(Clause candidates) throws IOException {
        Map<String, Object> options = new HashMap<>(
                Map.of("size", PAGE, "sort", List.of("_seq_no"), "seq_no_primary_term", true, "_source", FIELDS));
        JsonNode hits;
        do {
            hits = seen.search(candidates, options).at("/hits/hits");
            reclaimPage(hits);
            options.put("search_after", List.of(Version.of(hits.path(PAGE - 1)).sequenceNumber() - 1));
        } while (hits.size() == PAGE);
    }

    private void reclaimPage(JsonNode hits) throws IOException {
        List<Write> writes = new ArrayList<>();
        Map<Key, JsonNode> nodes = new HashMap<>();
        for (JsonNode hit : hits) {
            Key key = new Key(hit.path("_id").asText());
            JsonNode fields = hit.path("_source");
            if (key.isNode()) {
                nodes.put(key, hit);
            } else if (isSpent(key, fields)) {
                writes.add(Write.delete(key, Version.of(hit), SUBJECT));
            } else if (key.isUrl()) {
                FencedRecord.of(fields).record().slots().forEach(slot -> nodesOfFormat1.add(Key.ofNode(slot.access())));
            }
        }
        for (Key unused : unusedAmong(nodes.keySet())) {
            writes.add(markOrDelete(unused, Objects.requireNonNull(nodes.get(unused))));
        }
        records.write(writes).check();
    }

    private boolean isSpent(Key key, JsonNode fields) throws IOException {
        if (key.isGroup()) {
            return GroupRecord.of(fields).definitions().stream()
                    .allMatch(definition ->
                            definition.members().isEmpty() && FencingToken.isSpent(definition.token(), floor));
        }
        if (!key.isUrl()) {
            return false;
        }
        FencedRecord fenced = FencedRecord.of(fields);
        return fenced.record().equals(UrlRecord.BLANK)
                && fenced.tokens().values().stream().allMatch(token -> FencingToken.isSpent(token, floor));
    }

    private Set<Key> unusedAmong(Set<Key> nodes) throws IOException {
        Set<Key> unused = new HashSet<>(nodes);
        unused.removeIf(nodesOfFormat1::contains);
        for (String field : List.of(Fields.ACLS, Fields.ORIGINAL_ACL)) {
            if (!unused.isEmpty()) {
                Clause referring = Clause.terms(
                        field,
                        unused.stream().map(node -> node.reference().id()).toList());
                new Buckets(seen, referring, field)
                        .forEach("", (id, urls) -> unused.remove(Key.ofNode(new AccessRef(id))));
            }
        }
        return unused;
    }

    private static Write markOrDelete(Key node, JsonNode hit) throws IOException {
        return hit.path("_source").has(Fields.UNUSED)
                ? Write.delete(node, Version.of(hit), SUBJECT)
                : Write.amend(node, Version.of(hit), Json.object().put(Fields.UNUSED, true), SUBJECT);
    }
}
