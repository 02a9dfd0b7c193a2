package dev.latchkey.lucene;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.ParentAcls;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The ACLs of one commit that others inherit from. Every change to a URL replaces its Lucene document, so an ACL is unchanged while
 * that document is live, which takes no look-up to tell.
 */
final class CommitParents implements ParentAcls {
    /** A Lucene document in terms that last as long as its segment. */
    private record Address(IndexReader.CacheKey segment, int doc) {
        Address(Location location) {
            this(SegmentCache.keyOf(location.segment()), location.doc());
        }
    }

    /** A URL's record as it was stored, and where it was last seen. Format 1 has none, so its ACLs are read anew in each commit. */
    private static final class StoredRecord implements Version {
        private final Url url;
        private final Optional<BytesRef> bytes;
        private volatile @Nullable Address address;

        StoredRecord(Url url, Optional<Location> location) throws IOException {
            this.url = url;
            this.bytes = recordAt(location).map(BytesRef::deepCopyOf);
            this.address = bytes.isPresent() ? new Address(location.orElseThrow()) : null;
        }
    }

    private final RecordReader records;
    private final Map<IndexReader.CacheKey, LeafReader> segments = new HashMap<>();

    CommitParents(RecordReader records) {
        this.records = records;
        records.reader().leaves().forEach(leaf -> segments.put(SegmentCache.keyOf(leaf.reader()), leaf.reader()));
    }

    @Override
    public Optional<Parent> at(Url url) {
        return Uncheck.get(() -> {
            Optional<Location> location = records.find(url);
            return records.accessAt(url, location).orElse(Access.SECURE) instanceof Acl acl
                    ? Optional.of(new Parent(acl, new StoredRecord(url, location)))
                    : Optional.empty();
        });
    }

    @Override
    public boolean isCurrent(Version version) {
        StoredRecord stored = (StoredRecord) version;
        Address address = stored.address;
        return address != null && (isLive(address) || Uncheck.get(() -> hasOnlyMoved(stored)));
    }

    private boolean isLive(Address address) {
        LeafReader segment = segments.get(address.segment());
        return segment != null
                && (segment.getLiveDocs() == null || segment.getLiveDocs().get(address.doc()));
    }

    /** A merge moves a record, and so does a new text under the same ACL. */
    private boolean hasOnlyMoved(StoredRecord stored) throws IOException {
        Optional<Location> location = records.find(stored.url);
        if (!recordAt(location).equals(stored.bytes)) {
            return false;
        }
        stored.address = new Address(location.orElseThrow());
        return true;
    }

    private static Optional<BytesRef> recordAt(Optional<Location> location) throws IOException {
        return location.isEmpty() ? Optional.empty() : location.get().binaryValue(Fields.RECORD);
    }
}
