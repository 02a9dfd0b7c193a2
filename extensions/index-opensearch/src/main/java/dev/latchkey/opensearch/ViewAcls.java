package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.AclEvaluator;
import dev.latchkey.access.AclGraph;
import dev.latchkey.access.Decision;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The graph of a view's ACLs. It fetches nodes and their ancestors in bulk, ahead of the graph, which asks for one at a time. Thread-safe. */
final class ViewAcls {
    private static final int MAX_READ_AT_ONCE = 2_000;

    private final PointInTime records;
    private final AclNodes nodes;
    private final int maxAcls;
    private final AclGraph graph = new AclGraph(this::aclAt);
    private final Map<DocumentAccess, Integer> numbers = new ConcurrentHashMap<>();
    private final Map<Url, UrlRecord> parents = new ConcurrentHashMap<>();

    ViewAcls(PointInTime records, AclNodes nodes, int maxAcls) {
        this.records = records;
        this.nodes = nodes;
        this.maxAcls = maxAcls;
    }

    AclGraph graph() {
        return graph;
    }

    AclNodes nodes() {
        return nodes;
    }

    /** The graph takes only so many documents' accesses, but it forgets none of the ancestors of those beyond. */
    boolean isOverfull() {
        return numbers.size() >= maxAcls && parents.size() > maxAcls;
    }

    /** The decision on each of some secure documents' accesses. */
    Map<DocumentAccess, Decision> decide(List<DocumentAccess> accesses, AclEvaluator evaluator) throws IOException {
        try {
            Map<DocumentAccess, Decision> decisions = new LinkedHashMap<>();
            List<DocumentAccess> unknown = new ArrayList<>();
            for (DocumentAccess access : accesses) {
                Integer number = numbers.get(access);
                // An access that is no ACL has no number, and keeps this decision.
                decisions.put(access, number == null ? evaluator.decide(Access.SECURE) : evaluator.decide(number));
                if (number == null) {
                    unknown.add(access);
                }
            }
            forEachAclOf(unknown, (access, acl) -> decisions.put(access, decide(access, acl, evaluator)));
            return decisions;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    UrlRecord recordAt(Url url) throws IOException {
        UrlRecord known = parents.get(url);
        return known == null ? read(List.of(url)).getOrDefault(Key.of(url), UrlRecord.BLANK) : known;
    }

    private Decision decide(DocumentAccess access, Acl acl, AclEvaluator evaluator) {
        if (numbers.size() >= maxAcls) {
            return evaluator.forConnector(access.connector()).decide(acl);
        }
        int number = numbers.computeIfAbsent(
                access, absent -> graph.add(sourceOf(access.reference(), acl), access.connector()));
        return evaluator.decide(number);
    }

    /** Visits those accesses that are ACLs, each once its ancestors have been read. */
    private void forEachAclOf(List<DocumentAccess> accesses, BiConsumer<DocumentAccess, Acl> visitor)
            throws IOException {
        Map<AccessRef, List<DocumentAccess>> byNode =
                accesses.stream().collect(Collectors.groupingBy(DocumentAccess::reference));
        for (List<AccessRef> part : AclNodes.inParts(byNode.keySet())) {
            Map<AccessRef, Acl> acls = nodes.load(part);
            readAncestors(unreadParentsOf(acls.values()));
            acls.forEach((node, acl) -> {
                for (DocumentAccess access : Objects.requireNonNull(byNode.get(node))) {
                    visitor.accept(access, acl);
                }
            });
        }
    }

    /** The graph keeps a source for good, and must not keep every ACL in memory by it. */
    private Supplier<Acl> sourceOf(AccessRef reference, Acl loaded) {
        WeakReference<Acl> atHand = new WeakReference<>(loaded);
        return () -> {
            try {
                Acl acl = atHand.get();
                return acl == null ? (Acl) nodes.resolve(reference) : acl;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private void readAncestors(Set<Url> lowest) throws IOException {
        for (Set<Url> level = lowest; !level.isEmpty(); ) {
            Map<Key, UrlRecord> found = read(level);
            level.forEach(url -> parents.put(url, found.getOrDefault(Key.of(url), UrlRecord.BLANK)));
            level = new HashSet<>();
            for (List<AccessRef> part : AclNodes.inParts(found.values().stream()
                    .flatMap(record -> record.access().stream())
                    .toList())) {
                level.addAll(unreadParentsOf(nodes.load(part).values()));
            }
        }
    }

    private Set<Url> unreadParentsOf(Collection<Acl> acls) {
        return acls.stream()
                .flatMap(acl -> acl.inheritFrom().stream())
                .filter(url -> !parents.containsKey(url))
                .collect(Collectors.toSet());
    }

    private Map<Key, UrlRecord> read(Collection<Url> urls) throws IOException {
        Map<Key, UrlRecord> found = new HashMap<>();
        for (List<Key> keys : Slices.of(urls.stream().map(Key::of).toList(), MAX_READ_AT_ONCE)) {
            JsonNode reply =
                    records.search(Clause.records(keys), Map.of("size", keys.size(), "_source", FencedRecord.FIELDS));
            for (JsonNode hit : reply.path("hits").path("hits")) {
                found.put(
                        new Key(hit.path("_id").asText()),
                        FencedRecord.of(hit.path("_source")).record());
            }
        }
        return found;
    }

    private Optional<Acl> aclAt(Url url) {
        try {
            return nodes.accessOf(recordAt(url)).filter(Acl.class::isInstance).map(Acl.class::cast);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
