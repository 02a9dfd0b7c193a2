package dev.latchkey.opensearch;

import dev.latchkey.access.Inheritance;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.UrlRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the {@link Footprint} of each change in one batch, by playing the batch through. */
final class Footprints {
    /** What an ACL means for the order of writes. */
    private record Link(Optional<Key> parent, boolean inheritable) {}

    /** A change with the record that it leaves, which is blank for a group. */
    private record Step(Key key, UrlRecord after) {}

    private final Records records;
    private final AclNodes nodes;
    private final Map<Key, UrlRecord> states = new HashMap<>();
    private final Map<AccessRef, Link> links = new HashMap<>();

    Footprints(Records records, AclNodes nodes) {
        this.records = records;
        this.nodes = nodes;
    }

    List<Footprint> of(List<PendingChange> batch, Map<Key, Optional<Records.Found>> found) throws IOException {
        Map<Key, FencedRecord> first = new HashMap<>();
        for (Map.Entry<Key, Optional<Records.Found>> record : found.entrySet()) {
            if (!record.getKey().isGroup()) {
                first.put(record.getKey(), FencedRecord.of(record.getValue()));
            }
        }
        first.forEach((key, state) -> states.put(key, state.record()));
        List<Step> steps = stepsOf(batch, first);
        List<UrlRecord> passedThrough = Stream.concat(
                        states.values().stream(), steps.stream().map(Step::after))
                .toList();
        Set<Key> parents = link(passedThrough);
        // Ancestors outside the batch matter only as a path between two records within it.
        if (passedThrough.stream().anyMatch(this::isInheritable)) {
            readAncestors(parents);
        }
        return steps.stream().map(this::play).toList();
    }

    private static List<Step> stepsOf(List<PendingChange> batch, Map<Key, FencedRecord> first) {
        Map<Key, FencedRecord> latest = new HashMap<>(first);
        List<Step> steps = new ArrayList<>();
        for (PendingChange change : batch) {
            FencedRecord next = FencedRecord.BLANK;
            if (change instanceof PendingChange.OfUrl ofUrl) {
                next = ofUrl.applyTo(latest.getOrDefault(change.key(), FencedRecord.BLANK));
                latest.put(change.key(), next);
            }
            steps.add(new Step(change.key(), next.record()));
        }
        return steps;
    }

    private void readAncestors(Set<Key> parents) throws IOException {
        for (Set<Key> level = parents; !level.isEmpty(); ) {
            Map<Key, Records.Found> found = records.read(level, FencedRecord.FIELDS);
            List<UrlRecord> read = new ArrayList<>();
            for (Key key : level) {
                UrlRecord state =
                        FencedRecord.of(Optional.ofNullable(found.get(key))).record();
                states.put(key, state);
                read.add(state);
            }
            level = link(read);
        }
    }

    /** Learns the links of some records, and returns those of their parents that have not been read. */
    private Set<Key> link(Collection<UrlRecord> some) throws IOException {
        Set<Key> parents = new HashSet<>();
        for (List<AccessRef> part : AclNodes.inParts(
                some.stream().flatMap(record -> record.access().stream()).toList())) {
            nodes.load(part).forEach((reference, acl) -> {
                Link link = new Link(acl.inheritFrom().map(Key::of), acl.inheritance() != Inheritance.LEAF_NODE);
                links.put(reference, link);
                link.parent().filter(parent -> !states.containsKey(parent)).ifPresent(parents::add);
            });
        }
        return parents;
    }

    private Footprint play(Step change) {
        if (change.key().isGroup()) {
            return new Footprint(change.key(), Optional.of(Key.GROUPS), Set.of());
        }
        UrlRecord before = stateOf(change.key());
        UrlRecord after = change.after();
        Set<Key> governors = governorsOf(before);
        governors.addAll(governorsOf(after));
        states.put(change.key(), after);
        boolean governs = isInheritable(before) || isInheritable(after);
        return new Footprint(change.key(), Optional.of(change.key()).filter(key -> governs), governors);
    }

    /** Groups count for a document without an ACL too, since a policy may name them. */
    private Set<Key> governorsOf(UrlRecord record) {
        Set<Key> governors = new HashSet<>();
        if (record.isClosed()
                || record.access()
                        .filter(access -> !access.equals(AccessRef.PUBLIC))
                        .isPresent()) {
            governors.add(Key.GROUPS);
        }
        Optional<Key> next = linkOf(record).flatMap(Link::parent);
        while (next.isPresent() && governors.add(next.get())) {
            next = linkOf(stateOf(next.get())).flatMap(Link::parent);
        }
        return governors;
    }

    private boolean isInheritable(UrlRecord record) {
        return record.isClosed() || linkOf(record).filter(Link::inheritable).isPresent();
    }

    private Optional<Link> linkOf(UrlRecord record) {
        return record.access().map(links::get);
    }

    private UrlRecord stateOf(Key key) {
        return states.getOrDefault(key, UrlRecord.BLANK);
    }
}
