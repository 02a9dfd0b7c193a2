package dev.latchkey.lucene;

import dev.latchkey.index.UrlRecord;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;

/**
 * Collects one page of records in the order of their URLs. Lucene keeps a segment's terms sorted, so each segment is entered at the
 * page's start and left at its end. A record also has a term for each list that it is on: its owner's, and that of the erased.
 */
final class RecordPage {
    private static final String ERASED = "erased";

    private interface Condition {
        boolean holdsAt(Location location) throws IOException;
    }

    private final RecordReader records;
    private final String after;
    private final int limit;
    private final NavigableSet<BytesRef> urls = new TreeSet<>();

    RecordPage(RecordReader records, String after, int limit) {
        if (limit < 1) {
            throw new IllegalArgumentException("A page holds at least one record, not " + limit);
        }
        this.records = records;
        this.after = after;
        this.limit = limit;
    }

    /** The terms that put a record on its lists. */
    static List<IndexableField> listingFields(UrlRecord record) {
        List<IndexableField> fields = new ArrayList<>(2);
        record.owner().ifPresent(owner -> fields.add(new StringField(Fields.LISTING, owner.toString(), Store.NO)));
        if (record.isErased()) {
            fields.add(new StringField(Fields.LISTING, ERASED, Store.NO));
        }
        return fields;
    }

    RecordPage addAll() throws IOException {
        for (LeafReader segment : segments()) {
            add(segment, Fields.URL, location -> true);
            add(segment, Format1Records.GIVEN_URL, location -> true);
        }
        return this;
    }

    RecordPage addErased() throws IOException {
        return addListed(ERASED);
    }

    RecordPage addOwnedBy(Source owner) throws IOException {
        addListed(owner.toString());
        for (LeafReader segment : segments()) {
            if (owner.equals(Source.HOST) && segment.getDocCount(Fields.DERIVATION) < segment.getDocCount(Fields.URL)) {
                add(segment, Fields.URL, Format1Records::isFormat1);
            }
        }
        return this;
    }

    /** Adds the records that lack the {@linkplain IndexLabel#derivationOf term of the present derivation}. */
    RecordPage addOutdated(Term derivation) throws IOException {
        for (LeafReader segment : segments()) {
            if (segment.docFreq(derivation) < segment.getDocCount(Fields.URL)) {
                add(segment, Fields.URL, location -> !location.has(derivation));
            }
            add(segment, Format1Records.GIVEN_URL, location -> true);
        }
        return this;
    }

    /** Adds the documents that match. */
    RecordPage addMatching(IndexSearcher searcher, Query query) throws IOException {
        return addSorted(searcher, DocumentFilter.documentsAmong(query));
    }

    List<Url> urls() {
        return urls.stream().map(url -> Url.of(url.utf8ToString())).toList();
    }

    List<Map.Entry<Url, UrlRecord>> entries() throws IOException {
        List<Map.Entry<Url, UrlRecord>> entries = new ArrayList<>();
        for (Url url : urls()) {
            entries.add(Map.entry(url, records.record(url)));
        }
        return entries;
    }

    private RecordPage addListed(String list) throws IOException {
        return addSorted(new IndexSearcher(records.reader()), new TermQuery(new Term(Fields.LISTING, list)));
    }

    /** Unlike a walk through the terms, this may visit every match. */
    private RecordPage addSorted(IndexSearcher searcher, Query query) throws IOException {
        Sort byUrl = new Sort(new SortField(Fields.URL, SortField.Type.STRING));
        // Lucene breaks a tie by the document's number, so the highest one puts the URL itself before the page.
        int lastDoc = Math.max(0, records.reader().maxDoc() - 1);
        FieldDoc start = new FieldDoc(lastDoc, Float.NaN, new Object[] {new BytesRef(after)});
        for (ScoreDoc match : searcher.searchAfter(start, query, limit, byUrl).scoreDocs) {
            add((BytesRef) ((FieldDoc) match).fields[0]);
        }
        return this;
    }

    /** Walks the terms of a field that holds URLs. */
    private void add(LeafReader segment, String field, Condition condition) throws IOException {
        TermsEnum terms = Terms.getTerms(segment, field).iterator();
        // No text lies between a URL and that URL with a zero at its end.
        if (terms.seekCeil(new BytesRef(after + '\0')) == TermsEnum.SeekStatus.END) {
            return;
        }
        PostingsEnum docs = null;
        for (BytesRef url = terms.term(); url != null && !isPastEnd(url); url = terms.next()) {
            docs = terms.postings(docs, PostingsEnum.NONE);
            Optional<Location> live = Location.firstLive(segment, docs);
            if (live.isPresent() && condition.holdsAt(live.get())) {
                add(url);
            }
        }
    }

    private void add(BytesRef url) {
        urls.add(BytesRef.deepCopyOf(url));
        if (urls.size() > limit) {
            urls.pollLast();
        }
    }

    private boolean isPastEnd(BytesRef url) {
        return urls.size() == limit && url.compareTo(urls.last()) > 0;
    }

    private List<LeafReader> segments() {
        return records.reader().leaves().stream().map(LeafReaderContext::reader).toList();
    }
}
