package dev.latchkey.lucene;

import static java.util.stream.Collectors.toSet;

import dev.latchkey.authz.Candidate;
import dev.latchkey.lucene.spi.Clauses;
import dev.latchkey.lucene.spi.CopySource;
import dev.latchkey.lucene.spi.CopyTraits;
import dev.latchkey.lucene.spi.DocumentKeys;
import dev.latchkey.query.Facet;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;

/**
 * Finds the copies among the matches of a query that is not trimmed yet. It reads terms and doc values, and no stored document.
 *
 * @param listed see {@link RecordReader#listed}
 */
record LuceneCopySource(IndexSearcher searcher, Trimming trimming, Query query, Map<Url, Integer> listed)
        implements CopySource {
    private static final Term VARIANT = new Term(Fields.VARIANT, Fields.TRUE);

    private static final Sort BY_URL = new Sort(new SortField(Fields.URL, SortField.Type.STRING));

    @Override
    public List<Candidate> variants(int max) throws IOException {
        int room = Math.min(max, searcher.getIndexReader().docFreq(VARIANT));
        if (room == 0) {
            return List.of();
        }
        return candidatesAt(Arrays.stream(searcher.search(matchesAmong(new TermQuery(VARIANT)), room, BY_URL).scoreDocs)
                .mapToInt(match -> match.doc));
    }

    @Override
    public void forEachMatchWith(Set<Long> fingerprints, Consumer<Candidate> visitor) throws IOException {
        Query copies = anyOf(Fields.FINGERPRINT_TERM, fingerprints.stream().map(DocumentKeys::termOf));
        Matches.forEach(searcher, matchesAmong(copies), leaf -> candidatesOf(leaf.reader(), visitor));
    }

    @Override
    public List<Candidate> documentsAt(Set<Url> urls) throws IOException {
        List<Candidate> documents =
                candidatesAt(urls.stream().filter(listed::containsKey).mapToInt(listed::get));
        Set<Url> others = urls.stream().filter(url -> !listed.containsKey(url)).collect(toSet());
        if (!others.isEmpty()) {
            Matches.forEach(searcher, documentsWith(others), leaf -> candidatesOf(leaf.reader(), documents::add));
        }
        return documents;
    }

    @Override
    public Map<Url, Set<String>> valuesAt(Set<Url> urls, Facet facet) throws IOException {
        Map<Url, Set<String>> byUrl = new HashMap<>();
        Matches.forEach(searcher, documentsWith(urls), leaf -> {
            SortedDocValues keys = DocValues.getSorted(leaf.reader(), Fields.URL);
            NamedValues values = new NamedValues(leaf.reader(), facet);
            return doc -> {
                Set<String> own = new HashSet<>();
                for (int number : values.of(doc)) {
                    own.add(values.value(number));
                }
                byUrl.put(Url.of(DocumentFilter.text(keys, doc)), own);
            };
        });
        return byUrl;
    }

    @Override
    public Map<Url, Integer> inlinks(Collection<Url> targets, int max) throws IOException {
        return Inlinks.count(trimming.acls(), trimming.visibility(), targets, max);
    }

    private List<Candidate> candidatesAt(IntStream numbers) throws IOException {
        int[] docs = numbers.sorted().toArray();
        List<Candidate> candidates = new ArrayList<>();
        List<LeafReaderContext> leaves = searcher.getLeafContexts();
        int next = 0;
        while (next < docs.length) {
            LeafReaderContext leaf = leaves.get(ReaderUtil.subIndex(docs[next], leaves));
            Matches.Visitor reader = candidatesOf(leaf.reader(), candidates::add);
            while (next < docs.length
                    && docs[next] < leaf.docBase + leaf.reader().maxDoc()) {
                reader.visit(docs[next++] - leaf.docBase);
            }
        }
        return candidates;
    }

    private Query matchesAmong(Query some) throws IOException {
        return trimming.filter(Clauses.filtered(query, some));
    }

    private static Query documentsWith(Set<Url> urls) {
        return DocumentFilter.documentsAmong(anyOf(Fields.URL, urls.stream().map(Url::toString)));
    }

    private static Query anyOf(String field, Stream<String> terms) {
        return new TermInSetQuery(field, terms.map(BytesRef::new).toList());
    }

    /** Passes over a record that holds no document. */
    private static Matches.Visitor candidatesOf(LeafReader segment, Consumer<Candidate> visitor) throws IOException {
        SortedDocValues urls = DocValues.getSorted(segment, Fields.URL);
        SortedDocValues accesses = DocValues.getSorted(segment, Fields.ACCESS);
        NumericDocValues fingerprints = DocValues.getNumeric(segment, Fields.FINGERPRINT);
        BinaryDocValues traits = DocValues.getBinary(segment, Fields.COPY_TRAITS);
        return doc -> {
            if (accesses.advanceExact(doc) && fingerprints.advanceExact(doc)) {
                visitor.accept(new Candidate(
                        Url.of(DocumentFilter.text(urls, doc)),
                        accesses.lookupOrd(accesses.ordValue()).toString(),
                        fingerprints.longValue(),
                        traits.advanceExact(doc) ? CopyTraits.decode(traits.binaryValue()) : CopyTraits.UNKNOWN));
            }
        };
    }
}
