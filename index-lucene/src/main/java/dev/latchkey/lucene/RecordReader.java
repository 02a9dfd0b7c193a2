package dev.latchkey.lucene;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;

/** Looks up records by their keys, in one point-in-time view. */
record RecordReader(DirectoryReader reader, AclNodes nodes) {
    private record Location(LeafReader segment, int doc) {
        BytesRef stored(String field) throws IOException {
            return segment.storedFields().document(doc).getBinaryValue(field);
        }

        Optional<BytesRef> value(String field) throws IOException {
            SortedDocValues values = DocValues.getSorted(segment, field);
            return values.advanceExact(doc) ? Optional.of(values.lookupOrd(values.ordValue())) : Optional.empty();
        }
    }

    Optional<Document> document(Url url) throws IOException {
        Optional<Location> location = find(new Term(Fields.URL, url.toString()));
        Optional<BytesRef> access = location.isPresent() ? location.get().value(Fields.ACCESS) : Optional.empty();
        if (access.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(DocumentRecords.decode(
                url, resolve(access.get()), location.get().stored(Fields.SOURCE)));
    }

    /** The access that a stored reference stands for. */
    Access resolve(BytesRef reference) throws IOException {
        return nodes.resolve(
                reference,
                () -> find(new Term(Fields.NODE, reference))
                        .orElseThrow(() -> new IOException("an ACL is missing from it"))
                        .stored(Fields.NODE_ENTRIES));
    }

    private Optional<Location> find(Term key) throws IOException {
        for (LeafReaderContext leaf : reader.leaves()) {
            PostingsEnum docs = leaf.reader().postings(key, PostingsEnum.NONE);
            Bits live = leaf.reader().getLiveDocs();
            while (docs != null && docs.nextDoc() != PostingsEnum.NO_MORE_DOCS) {
                if (live == null || live.get(docs.docID())) {
                    return Optional.of(new Location(leaf.reader(), docs.docID()));
                }
            }
        }
        return Optional.empty();
    }
}
