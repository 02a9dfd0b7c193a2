package dev.latchkey.lucene;

import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;

/** Where one Lucene document is, and its values. */
record Location(LeafReader segment, int doc) {
    /** Where the Lucene document with a number is. */
    static Location of(IndexReader reader, int doc) {
        LeafReaderContext leaf = reader.leaves().get(ReaderUtil.subIndex(doc, reader.leaves()));
        return new Location(leaf.reader(), doc - leaf.docBase);
    }

    /** The live Lucene document that has a key. */
    static Optional<Location> find(IndexReader reader, Term key) throws IOException {
        for (LeafReaderContext leaf : reader.leaves()) {
            Optional<Location> found = findIn(leaf.reader(), key);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    static Optional<Location> findIn(LeafReader segment, Term key) throws IOException {
        PostingsEnum docs = segment.postings(key, PostingsEnum.NONE);
        return docs == null ? Optional.empty() : firstLive(segment, docs);
    }

    static Optional<Location> firstLive(LeafReader segment, PostingsEnum docs) throws IOException {
        Bits live = segment.getLiveDocs();
        while (docs.nextDoc() != PostingsEnum.NO_MORE_DOCS) {
            if (live == null || live.get(docs.docID())) {
                return Optional.of(new Location(segment, docs.docID()));
            }
        }
        return Optional.empty();
    }

    boolean has(Term term) throws IOException {
        PostingsEnum docs = segment.postings(term, PostingsEnum.NONE);
        return docs != null && docs.advance(doc) == doc;
    }

    Optional<BytesRef> binaryValue(String field) throws IOException {
        BinaryDocValues values = DocValues.getBinary(segment, field);
        return values.advanceExact(doc) ? Optional.of(values.binaryValue()) : Optional.empty();
    }

    OptionalLong numericValue(String field) throws IOException {
        NumericDocValues values = DocValues.getNumeric(segment, field);
        return values.advanceExact(doc) ? OptionalLong.of(values.longValue()) : OptionalLong.empty();
    }

    Optional<BytesRef> sortedValue(String field) throws IOException {
        SortedDocValues values = DocValues.getSorted(segment, field);
        return values.advanceExact(doc) ? Optional.of(values.lookupOrd(values.ordValue())) : Optional.empty();
    }
}
