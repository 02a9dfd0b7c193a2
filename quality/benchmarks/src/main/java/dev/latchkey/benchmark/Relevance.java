package dev.latchkey.benchmark;

import dev.latchkey.search.Searcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.cjk.CJKAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.es.SpanishAnalyzer;
import org.apache.lucene.analysis.ru.RussianAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.QueryBuilder;

/** Scores the default search on judged queries, beside BM25 of any word in a Lucene index that is told the language. */
final class Relevance {
    private Relevance() {}

    static void run(Bench bench) throws IOException {
        for (JudgedSet set : JudgedSet.all()) {
            try (IndexedSet indexed = IndexedSet.of(set)) {
                double ours = indexed.score(Searcher.builder());
                double lucene = scoreOfLucene(set, indexed.texts());
                Bench.print(
                        "nDCG@10 on " + set.name(),
                        JudgedSet.format(ours),
                        "Lucene " + JudgedSet.format(lucene),
                        ours / lucene,
                        Bench.Target.NONE);
            }
        }
    }

    private static double scoreOfLucene(JudgedSet set, List<JudgedSet.Text> texts) throws IOException {
        try (Analyzer analyzer = analyzerFor(set.language());
                Directory directory = new ByteBuffersDirectory();
                IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(analyzer))) {
            for (JudgedSet.Text text : texts) {
                writer.addDocument(List.of(
                        new StoredField("id", text.id()),
                        new TextField("title", text.title(), Field.Store.NO),
                        new TextField("body", text.body(), Field.Store.NO)));
            }
            try (DirectoryReader reader = DirectoryReader.open(writer)) {
                IndexSearcher searcher = new IndexSearcher(reader);
                return set.score(query -> Uncheck.get(() -> search(searcher, new QueryBuilder(analyzer), query)));
            }
        }
    }

    private static List<String> search(IndexSearcher searcher, QueryBuilder words, String typed) throws IOException {
        BooleanQuery.Builder query = new BooleanQuery.Builder();
        Stream.of("title", "body")
                .flatMap(field -> Stream.ofNullable(words.createBooleanQuery(field, typed)))
                .forEach(inField -> query.add(inField, BooleanClause.Occur.SHOULD));
        List<String> ids = new ArrayList<>();
        for (var match : searcher.search(query.build(), JudgedSet.DEPTH).scoreDocs) {
            ids.add(searcher.storedFields().document(match.doc).get("id"));
        }
        return ids;
    }

    private static Analyzer analyzerFor(String language) {
        return switch (language) {
            case "ar" -> new ArabicAnalyzer();
            case "de" -> new GermanAnalyzer();
            case "es" -> new SpanishAnalyzer();
            case "ru" -> new RussianAnalyzer();
            case "zh" -> new CJKAnalyzer();
            default -> new EnglishAnalyzer();
        };
    }
}
