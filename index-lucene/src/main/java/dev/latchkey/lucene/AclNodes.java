package dev.latchkey.lucene;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.index.AccessRef;
import dev.latchkey.lucene.spi.AclBytes;
import dev.latchkey.lucene.spi.Sha256;
import java.io.IOException;
import java.util.Base64;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOSupplier;

/** Translates between a document's access and the reference that it stores. A node never changes, so all is cached. */
final class AclNodes {
    private static final BytesRef PUBLIC = new BytesRef("public");
    private static final BytesRef SECURE = new BytesRef("secure");

    private static final int BYTES_PER_ENTRY = 320;
    private static final int SHARE_OF_HEAP = 6;

    /** Spares hashing a large ACL for each of the documents that share the very same object. */
    private final Cache<Acl, AccessRef> hashes =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private final Cache<AccessRef, Acl> loaded = Caffeine.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP / BYTES_PER_ENTRY)
            .weigher((AccessRef hash, Acl acl) -> acl.size() + 2)
            .executor(Runnable::run)
            .build();

    /** The form of a reference in terms and doc values: a word for public and secure, and else the hash that names the node. */
    static BytesRef bytesOf(AccessRef reference) {
        if (reference.isAcl()) {
            return new BytesRef(Base64.getDecoder().decode(reference.id()));
        }
        return reference.equals(AccessRef.PUBLIC) ? PUBLIC : SECURE;
    }

    /** Reads what {@link #bytesOf} wrote. */
    static AccessRef referenceOf(BytesRef bytes) {
        if (bytes.equals(PUBLIC) || bytes.equals(SECURE)) {
            return bytes.equals(PUBLIC) ? AccessRef.PUBLIC : AccessRef.SECURE;
        }
        return new AccessRef(Base64.getEncoder().withoutPadding().encodeToString(BytesRef.deepCopyOf(bytes).bytes));
    }

    /** The key of the node that a reference points to. */
    static Term keyOf(AccessRef reference) {
        return new Term(Fields.NODE, bytesOf(reference));
    }

    AccessRef referenceTo(Access access) throws IOException {
        if (!(access instanceof Acl acl)) {
            return access.equals(Access.PUBLIC) ? AccessRef.PUBLIC : AccessRef.SECURE;
        }
        AccessRef hash = hashes.getIfPresent(acl);
        if (hash == null) {
            hash = referenceOf(Sha256.of(new BytesRef(AclBytes.encode(acl))));
            hashes.put(acl, hash);
        }
        return hash;
    }

    Access resolve(AccessRef reference, IOSupplier<BytesRef> storedNode) throws IOException {
        if (!reference.isAcl()) {
            return reference.equals(AccessRef.PUBLIC) ? Access.PUBLIC : Access.SECURE;
        }
        Acl acl = loaded.getIfPresent(reference);
        if (acl == null) {
            BytesRef entries = storedNode.get();
            if (!Sha256.of(entries).equals(bytesOf(reference))) {
                throw new DamagedIndexException("an ACL does not match its hash");
            }
            acl = AclBytes.decode(entries);
            loaded.put(reference, acl);
        }
        return acl;
    }
}
