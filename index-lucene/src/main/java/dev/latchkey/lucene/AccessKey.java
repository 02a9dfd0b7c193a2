package dev.latchkey.lucene;

import dev.latchkey.index.AccessRef;
import dev.latchkey.index.UrlRecord;
import java.util.Optional;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;

/**
 * What a search reads to decide a document, stored as {@link Fields#ACCESS}. Documents with equal keys are decided together, once.
 * The stored form is the {@linkplain AclNodes#bytesOf reference}. With a connector, that is padded to the length of a hash and
 * followed by the connector's name.
 *
 * @param access the access in force
 * @param connector the connector whose groups and rule apply. A public document needs none
 */
record AccessKey(AccessRef access, Optional<String> connector) {
    static final BytesRef PUBLIC = AclNodes.bytesOf(AccessRef.PUBLIC);

    private static final int HASH_BYTES = 32;
    private static final BytesRef PADDED_SECURE = new BytesRef(padded(AccessRef.SECURE));

    /** For a record that holds a document. */
    static AccessKey of(UrlRecord record) {
        AccessRef access = record.access().orElseThrow();
        return new AccessKey(access, access.equals(AccessRef.PUBLIC) ? Optional.empty() : record.connector());
    }

    static AccessKey decode(BytesRef stored) {
        if (stored.length <= HASH_BYTES) {
            return new AccessKey(AclNodes.referenceOf(stored), Optional.empty());
        }
        BytesRef reference = new BytesRef(stored.bytes, stored.offset, HASH_BYTES);
        return new AccessKey(
                reference.equals(PADDED_SECURE) ? AccessRef.SECURE : AclNodes.referenceOf(reference),
                connectorOf(stored));
    }

    /** Decodes only the connector. */
    static Optional<String> connectorOf(BytesRef stored) {
        return stored.length <= HASH_BYTES
                ? Optional.empty()
                : Optional.of(new BytesRef(stored.bytes, stored.offset + HASH_BYTES, stored.length - HASH_BYTES)
                        .utf8ToString());
    }

    BytesRef encode() {
        if (connector.isEmpty()) {
            return AclNodes.bytesOf(access);
        }
        BytesRefBuilder stored = new BytesRefBuilder();
        stored.append(new BytesRef(padded(access)));
        stored.append(new BytesRef(connector.get()));
        return stored.get();
    }

    private static byte[] padded(AccessRef access) {
        BytesRef reference = AclNodes.bytesOf(access);
        byte[] padded = new byte[HASH_BYTES];
        System.arraycopy(reference.bytes, reference.offset, padded, 0, reference.length);
        return padded;
    }
}
