package dev.latchkey.lucene;

import dev.latchkey.access.Acl;
import dev.latchkey.access.AclEvaluator;
import dev.latchkey.access.AclGraph;
import dev.latchkey.index.AccessRef;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SortedDocValues;

/**
 * What all searches of one commit share: its graph of ACLs, the number there of each {@link AccessKey} that documents hold, and
 * the samples by which a reader's documents are counted. The numbers are shared with other commits, so the graph verifies each
 * before it is used.
 */
final class CommitAcls {
    /** An ACL whose chain is broken takes no room in the graph, so the graph's own bound does not cover the keys. */
    private static final long MAX_KEYS_CARRIED = Runtime.getRuntime().maxMemory() / 1024;

    private final RecordReader records;
    private final AclGraph graph;
    private final Map<AccessKey, Integer> lastByKey;
    private final Map<AccessKey, Integer> addedByKey = new ConcurrentHashMap<>();
    private final Map<IndexReader.CacheKey, SegmentCache> segments = new ConcurrentHashMap<>();

    /** Each lasts as long as the graph remembers its searcher. */
    private final Map<AclEvaluator, Shortlist> shortlists = Collections.synchronizedMap(new WeakHashMap<>());

    CommitAcls(RecordReader records) {
        this(records, new AclGraph(new CommitParents(records)), new ConcurrentHashMap<>());
    }

    private CommitAcls(RecordReader records, AclGraph graph, Map<AccessKey, Integer> lastByKey) {
        this.records = records;
        this.graph = graph;
        this.lastByKey = lastByKey;
    }

    /** Those of another commit, which start with what has been worked out here. */
    CommitAcls carriedTo(RecordReader commit) {
        Optional<AclGraph> carried = graph.carriedTo(new CommitParents(commit));
        if (carried.isEmpty() || lastByKey.size() > MAX_KEYS_CARRIED) {
            return new CommitAcls(commit);
        }
        CommitAcls next = new CommitAcls(commit, carried.get(), lastByKey);
        for (LeafReaderContext leaf : commit.reader().leaves()) {
            next.segments.computeIfAbsent(SegmentCache.keyOf(leaf.reader()), segments::get);
        }
        return next;
    }

    RecordReader records() {
        return records;
    }

    AclGraph graph() {
        return graph;
    }

    Shortlist shortlistOf(AclEvaluator evaluator) {
        return shortlists.computeIfAbsent(evaluator, absent -> new Shortlist());
    }

    SegmentCache cacheOf(LeafReader segment) {
        return segments.computeIfAbsent(
                SegmentCache.keyOf(segment), absent -> Uncheck.get(() -> SegmentCache.of(segment)));
    }

    /** For one thread, as the doc values are. */
    Numbers numbersIn(LeafReader segment, SortedDocValues keys) {
        AtomicIntegerArray numbers = cacheOf(segment).numbers();
        return ordinal -> {
            int number = numbers.get(ordinal);
            if (number == 0 || !graph.holds(number)) {
                number = numberOf(AccessKey.decode(keys.lookupOrd(ordinal)));
                numbers.set(ordinal, number);
            }
            return number;
        };
    }

    /** Gives the number in the graph for an ordinal of a segment. */
    interface Numbers {
        int of(int ordinal) throws IOException;
    }

    /** A commit adds a key once, however often another that is still open puts its own number last. */
    private int numberOf(AccessKey key) {
        return lastByKey.compute(
                key,
                (same, last) -> last != null && graph.holds(last) ? last : addedByKey.computeIfAbsent(key, this::add));
    }

    private int add(AccessKey key) {
        return graph.add(() -> Uncheck.get(() -> aclOf(key.access())), key.connector());
    }

    private Acl aclOf(AccessRef reference) throws IOException {
        return records.resolve(reference) instanceof Acl acl
                ? acl
                : Acl.builder().build();
    }
}
