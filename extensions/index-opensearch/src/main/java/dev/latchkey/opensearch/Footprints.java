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

/** Finds the {@link Footprint} of each change in one batch, by playing the batch through. */
final class Footprints {
    /** What an ACL means for the order of writes. */
    private record Link(Optional<Key> parent, boolean inheritable) {}

    private final Records records;
    private final AclNodes nodes;
    private final Map<Key, FencedRecord> states = new HashMap<>();
    private final Map<AccessRef, Link> links = new HashMap<>();

    Footprints(Records records, AclNodes nodes) {
        this.records = records;
        this.nodes = nodes;
    }

    List<Footprint> of(List<PendingChange> batch, Map<Key, Optional<Records.Found>> found) throws IOException {
        for (Map.Entry<Key, Optional<Records.Found>> record : found.entrySet()) {
            if (!record.getKey().isGroup()) {
                states.put(record.getKey(), FencedRecord.of(record.getValue()));
            }
        }
        List<UrlRecord> passedThrough = statesDuring(batch);
        Set<Key> parents = link(passedThrough);
        // Ancestors outside the batch matter only as a path between two records within it.
        if (passedThrough.stream().anyMatch(this::isInheritable)) {
            readAncestors(parents);
        }
        return batch.stream().map(this::play).toList();
    }

    private List<UrlRecord> statesDuring(List<PendingChange> batch) {
        Map<Key, FencedRecord> latest = new HashMap<>(states);
        List<UrlRecord> all = new ArrayList<>();
        states.values().forEach(state -> all.add(state.record()));
        for (PendingChange change : batch) {
            if (change instanceof PendingChange.OfUrl ofUrl) {
                FencedRecord next = ofUrl.applyTo(latest.getOrDefault(change.key(), FencedRecord.BLANK));
                latest.put(change.key(), next);
                all.add(next.record());
            }
        }
        return all;
    }

    private void readAncestors(Set<Key> parents) throws IOException {
        for (Set<Key> level = parents; !level.isEmpty(); ) {
            Map<Key, Records.Found> found = records.read(level, FencedRecord.FIELDS);
            List<UrlRecord> read = new ArrayList<>();
            for (Key key : level) {
                FencedRecord state = FencedRecord.of(Optional.ofNullable(found.get(key)));
                states.put(key, state);
                read.add(state.record());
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

    private Footprint play(PendingChange change) {
        if (!(change instanceof PendingChange.OfUrl ofUrl)) {
            return new Footprint(change.key(), Optional.of(Key.GROUPS), Set.of());
        }
        UrlRecord before = stateOf(change.key()).record();
        states.put(change.key(), ofUrl.applyTo(stateOf(change.key())));
        UrlRecord after = stateOf(change.key()).record();
        Set<Key> governors = governorsOf(before);
        governors.addAll(governorsOf(after));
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
            next = linkOf(stateOf(next.get()).record()).flatMap(Link::parent);
        }
        return governors;
    }

    private boolean isInheritable(UrlRecord record) {
        return record.isClosed() || linkOf(record).filter(Link::inheritable).isPresent();
    }

    private Optional<Link> linkOf(UrlRecord record) {
        return record.access().map(links::get);
    }

    private FencedRecord stateOf(Key key) {
        return states.getOrDefault(key, FencedRecord.BLANK);
    }
}
