package dev.latchkey.lucene;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.spi.UrlRecordCodec;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;

/**
 * Looks up what URLs hold, in one point-in-time view.
 *
 * @param listed the numbers of the Lucene documents that a search has listed, which saves looking for them in each segment
 */
record RecordReader(DirectoryReader reader, AclNodes nodes, Map<Url, Integer> listed) {
    RecordReader(DirectoryReader reader, AclNodes nodes) {
        this(reader, nodes, Map.of());
    }

    /** The same view for one request, which adds to {@link #listed}. */
    RecordReader forOneRequest() {
        return new RecordReader(reader, nodes, new HashMap<>());
    }

    /** {@link UrlRecord#BLANK} if the URL holds nothing. */
    UrlRecord record(Url url) throws IOException {
        return recordAt(url, find(url));
    }

    /** The codes of its documents' languages, and perhaps of those of deleted ones. */
    List<String> languages() throws IOException {
        Terms terms = MultiTerms.getTerms(reader, Fields.LANGUAGE);
        TermsEnum codes = terms == null ? TermsEnum.EMPTY : terms.iterator();
        List<String> languages = new ArrayList<>();
        for (BytesRef code = codes.next(); code != null; code = codes.next()) {
            languages.add(code.utf8ToString());
        }
        return languages;
    }

    boolean hasLinks() throws IOException {
        return reader.getDocCount(Fields.LINKS_TO) > 0;
    }

    /** For a URL that holds a document. */
    StoredContent content(Url url) throws IOException {
        return StoredContent.read(url, find(url).orElseThrow(() -> new DamagedIndexException("a document is missing")));
    }

    Optional<Document> document(Url url) throws IOException {
        Optional<Location> location = find(url);
        Optional<AccessKey> key = accessKeyAt(location);
        return key.isEmpty()
                ? Optional.empty()
                : Optional.of(StoredContent.read(url, location.orElseThrow())
                        .indexed(resolve(key.get().access())));
    }

    /** The access of the document at a URL, or else the ACL that the URL holds alone, or else nobody if it is closed. */
    Optional<Access> access(Url url) throws IOException {
        return accessAt(url, find(url));
    }

    /** Like {@link #access}, for a caller that has looked for the URL's Lucene document itself. */
    Optional<Access> accessAt(Url url, Optional<Location> location) throws IOException {
        Optional<AccessKey> key = accessKeyAt(location);
        if (key.isPresent()) {
            return Optional.of(resolve(key.get().access()));
        }
        UrlRecord record = recordAt(url, location);
        if (record.isClosed()) {
            return Optional.of(Acl.nobody());
        }
        Optional<AccessRef> access = record.access();
        return access.isEmpty() ? Optional.empty() : Optional.of(resolve(access.get()));
    }

    Optional<String> connectorOf(Url url) throws IOException {
        return accessKeyAt(find(url)).flatMap(AccessKey::connector);
    }

    /** The access that a reference stands for. */
    Access resolve(AccessRef reference) throws IOException {
        return nodes.resolve(reference, () -> {
            Optional<Location> node = Location.find(reader, AclNodes.keyOf(reference));
            Optional<BytesRef> entries =
                    node.isEmpty() ? Optional.empty() : node.get().binaryValue(Fields.NODE_ENTRIES);
            return entries.orElseThrow(() -> new DamagedIndexException("an ACL is missing"));
        });
    }

    /** Whether {@link #resolve} can answer for every reference of a record, which may be newer than this view. */
    boolean holdsNodesOf(UrlRecord record) throws IOException {
        for (UrlRecord.Slot slot : record.slots()) {
            if (slot.access().isAcl() && !holds(AclNodes.keyOf(slot.access()))) {
                return false;
            }
        }
        return true;
    }

    boolean holds(Term key) throws IOException {
        return Location.find(reader, key).isPresent();
    }

    /** Like {@link #record}, for a caller that has looked for the URL's Lucene document itself. */
    UrlRecord recordAt(Url url, Optional<Location> location) throws IOException {
        Optional<BytesRef> stored =
                location.isEmpty() ? Optional.empty() : location.get().binaryValue(Fields.RECORD);
        if (stored.isEmpty()) {
            return Format1Records.read(reader, url, location);
        }
        try {
            return UrlRecordCodec.decode(stored.get().bytes, stored.get().offset, stored.get().length);
        } catch (IOException e) {
            throw new DamagedIndexException(e);
        }
    }

    /** Empty unless a document is there. */
    private static Optional<AccessKey> accessKeyAt(Optional<Location> location) throws IOException {
        return location.isEmpty()
                ? Optional.empty()
                : location.get().sortedValue(Fields.ACCESS).map(AccessKey::decode);
    }

    /** The {@link Fields#VERSION} of the document at a URL. One that an earlier release has indexed has none yet. */
    OptionalLong versionOf(Url url) throws IOException {
        Optional<Location> location = find(url);
        return location.isEmpty() ? OptionalLong.empty() : location.get().numericValue(Fields.VERSION);
    }

    Optional<Location> find(Url url) throws IOException {
        Integer doc = listed.get(url);
        return doc == null
                ? Location.find(reader, new Term(Fields.URL, url.toString()))
                : Optional.of(Location.of(reader, doc));
    }
}
