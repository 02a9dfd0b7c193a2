package dev.latchkey.lucene;

import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Occurrence;
import dev.latchkey.index.Visibility;
import dev.latchkey.query.Query;
import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.util.BytesRef;

/** Answers one request from one commit. */
final class LuceneSnapshot implements IndexSnapshot {
    private static final Sort BEST_FIRST =
            new Sort(SortField.FIELD_SCORE, new SortField(Fields.DOCUMENT_URL, SortField.Type.STRING));

    private final RecordReader records;
    private final Analyzer analyzer;
    private final Closeable release;
    private final IndexSearcher searcher;
    private final QueryTranslator translator;
    private final Map<Visibility, Trimming> trimmings = new HashMap<>();

    LuceneSnapshot(RecordReader records, Analyzer analyzer, Closeable release) {
        this.records = records;
        this.analyzer = analyzer;
        this.release = release;
        this.searcher = new UnboundedSearcher(records.reader());
        this.translator = new QueryTranslator(analyzer);
    }

    @Override
    public List<Url> top(Query query, Visibility visibility, int most) throws IOException {
        return Arrays.stream(searcher.search(trimmed(query, visibility), most, BEST_FIRST).scoreDocs)
                .map(match -> Url.of(((BytesRef) ((FieldDoc) match).fields[1]).utf8ToString()))
                .toList();
    }

    @Override
    public long count(Query query, Visibility visibility) throws IOException {
        return searcher.count(trimmed(query, visibility));
    }

    @Override
    public Optional<Document> document(Url url) throws IOException {
        return records.document(url);
    }

    @Override
    public List<Occurrence> occurrences(Query query, String text, int most) throws IOException {
        return new OccurrenceFinder(translator.translate(query)).find(analyzer, text, most);
    }

    @Override
    public void close() throws IOException {
        release.close();
    }

    private org.apache.lucene.search.Query trimmed(Query query, Visibility visibility) {
        Trimming trimming = trimmings.computeIfAbsent(visibility, absent -> new Trimming(records, visibility));
        return Clauses.filtered(translator.translate(query), new DocumentFilter(trimming));
    }
}
