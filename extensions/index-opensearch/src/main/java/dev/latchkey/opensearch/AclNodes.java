package dev.latchkey.opensearch;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.lucene.spi.AclBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.lucene.util.BytesRef;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores each distinct ACL once. A node's entries never change, so it is cached, and read outside any point in time. Thread-safe. */
final class AclNodes {
    private static final Logger LOG = LoggerFactory.getLogger(OpenSearchIndex.class);
    private static final int BYTES_PER_ENTRY = 320;
    private static final int SHARE_OF_HEAP = 6;
    private static final int MAX_BYTES_AT_ONCE = 2 << 20;
    private static final int NODES_REMEMBERED = 10_000;
    private static final char BEFORE_LENGTH = '.';

    private final Records records;

    /** Spares hashing a large ACL for each of the documents that share the very same object. */
    private final Cache<Acl, AccessRef> references =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private final Cache<AccessRef, Acl> loaded = Caffeine.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP / BYTES_PER_ENTRY)
            .weigher((AccessRef reference, Acl acl) -> acl.size() + 2)
            .executor(Runnable::run)
            .build();

    /** The number of the {@link Sweep} under which each was stored. A later one may delete it. */
    private final Cache<AccessRef, Long> written = Caffeine.newBuilder()
            .maximumSize(NODES_REMEMBERED)
            .executor(Runnable::run)
            .build();

    AclNodes(Records records) {
        this.records = records;
    }

    AccessRef referenceTo(Access access) throws IOException {
        if (!(access instanceof Acl acl)) {
            return access.equals(Access.PUBLIC) ? AccessRef.PUBLIC : AccessRef.SECURE;
        }
        AccessRef reference = references.getIfPresent(acl);
        if (reference == null) {
            reference = referenceTo(AclBytes.encode(acl));
            Sizes.checkRecord(lengthOf(reference), "The ACL");
            references.put(acl, reference);
        }
        return reference;
    }

    /** A node's id is its hash and its length. */
    private static AccessRef referenceTo(byte[] entries) {
        return new AccessRef(Key.hashOf(new BytesRef(entries)) + BEFORE_LENGTH + entries.length);
    }

    /** The bytes in a node, by which a request for many nodes is kept small. */
    static int lengthOf(AccessRef reference) {
        String id = reference.id();
        return reference.isAcl() ? Integer.parseInt(id.substring(id.indexOf(BEFORE_LENGTH) + 1)) : 0;
    }

    /** Makes nodes durable, and returns those that the server refuses for good. Nothing may refer to one before. */
    Map<AccessRef, ServerFailure> store(Map<AccessRef, Acl> acls, long sweep) throws IOException {
        List<Write> writes = new ArrayList<>();
        for (Map.Entry<AccessRef, Acl> node : acls.entrySet()) {
            if (!Objects.equals(written.getIfPresent(node.getKey()), sweep)) {
                byte[] body = Json.bytesOf(Map.of(Fields.ENTRIES, AclBytes.encode(node.getValue())));
                writes.add(Write.overwrite(Key.ofNode(node.getKey()), body, "an ACL"));
            }
        }
        Records.Outcome outcome = records.write(writes);
        Map<AccessRef, ServerFailure> refused = new HashMap<>();
        acls.forEach((node, acl) -> outcome.takeRefusalOf(Key.ofNode(node))
                .ifPresentOrElse(cause -> refused.put(node, cause), () -> loaded.put(node, acl)));
        outcome.check();
        outcome.written().keySet().forEach(key -> written.put(key.reference(), sweep));
        return refused;
    }

    Access resolve(AccessRef reference) throws IOException {
        if (!reference.isAcl()) {
            return reference.equals(AccessRef.PUBLIC) ? Access.PUBLIC : Access.SECURE;
        }
        return Objects.requireNonNull(load(List.of(reference)).get(reference));
    }

    /** The access in force at a URL, which is an ACL for nobody if the URL is closed. */
    Optional<Access> accessOf(UrlRecord record) throws IOException {
        Optional<AccessRef> access = record.access();
        if (access.isEmpty()) {
            return record.isClosed() ? Optional.of(Acl.nobody()) : Optional.empty();
        }
        return Optional.of(resolve(access.get()));
    }

    /** The distinct nodes among some references, in parts that are small enough to {@link #load}. */
    static List<List<AccessRef>> inParts(Collection<AccessRef> references) {
        return Slices.of(
                references.stream().filter(AccessRef::isAcl).distinct().toList(),
                MAX_BYTES_AT_ONCE,
                AclNodes::lengthOf);
    }

    /** One that is lost, as it can be in a restored index, denies everyone. */
    Map<AccessRef, Acl> load(List<AccessRef> nodes) throws IOException {
        Map<AccessRef, Acl> acls = new HashMap<>(loaded.getAllPresent(nodes));
        List<AccessRef> missing =
                nodes.stream().filter(node -> !acls.containsKey(node)).toList();
        Map<Key, Records.Found> found =
                records.read(missing.stream().map(Key::ofNode).toList(), List.of(Fields.ENTRIES));
        for (AccessRef node : missing) {
            Records.Found record = found.get(Key.ofNode(node));
            if (record == null) {
                acls.put(node, Acl.nobody());
                continue;
            }
            Acl acl = AclBytes.decode(
                    new BytesRef(record.fields().path(Fields.ENTRIES).binaryValue()));
            loaded.put(node, acl);
            acls.put(node, acl);
        }
        if (found.size() < missing.size()) {
            LOG.warn("ACLs are missing from the index. What they govern is hidden until they are put again");
        }
        return acls;
    }
}
