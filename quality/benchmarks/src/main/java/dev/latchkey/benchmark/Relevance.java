package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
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
import org.jsoup.Jsoup;

/** Scores the default search on judged queries, beside BM25 of any word in a Lucene index that is told the language. */
final class Relevance {
    private static final String PUT_BELOW = "set://docs/";

    private Relevance() {}

    static void run(Bench bench) throws IOException {
        String sets = System.getProperty("relevance.sets", "");
        if (sets.isEmpty()) {
            throw new IllegalArgumentException("Set RELEVANCE_SETS to a folder of judged sets: see docs/ranking.md");
        }
        try (Stream<Path> folders = Files.list(Path.of(sets))) {
            for (JudgedSet set : folders.sorted().map(JudgedSet::new).toList()) {
                if (set.manual().isPresent()) {
                    scoreOnManual(set, set.manual().orElseThrow());
                } else {
                    scoreOnTexts(set);
                }
            }
        }
    }

    private static void scoreOnTexts(JudgedSet set) throws IOException {
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.inMemory()).build()) {
            appliance.put(set.texts().stream()
                    .map(text -> Document.builder(PUT_BELOW + text.id(), Access.PUBLIC)
                            .title(text.title())
                            .text(text.body())
                            .build())
                    .toList());
            report(set, appliance, PUT_BELOW, set.texts());
        }
    }

    private static void scoreOnManual(JudgedSet set, JudgedSet.Manual manual) throws IOException {
        Path root = Path.of(System.getProperty("relevance.docs"), manual.path());
        Predicate<String> withheld = Pattern.compile(manual.withheld()).asPredicate();
        List<JudgedSet.Text> texts = new ArrayList<>();
        try (TestSite site = TestSite.start();
                Stream<Path> files = Files.walk(root)) {
            for (Path file : files.sorted().toList()) {
                String id = root.relativize(file).toString();
                if (id.endsWith(".html") && !withheld.test(id)) {
                    site.on('/' + id, exchange -> TestSite.reply(exchange, 200, Files.readAllBytes(file)));
                    var page = Jsoup.parse(file);
                    texts.add(new JudgedSet.Text(id, page.title(), page.body().text()));
                }
            }
            try (Appliance appliance = Appliance.builder()
                    .index(LuceneIndex.inMemory())
                    .startAt(site.url("/index.html"))
                    .build()) {
                appliance.crawlOnce();
                report(set, appliance, site.url("/"), texts);
            }
        }
    }

    private static void report(JudgedSet set, Appliance appliance, String base, List<JudgedSet.Text> texts)
            throws IOException {
        double ours = set.score(query -> appliance.search(query, Identity.anonymous()).hits().stream()
                .map(hit -> hit.url().substring(base.length()))
                .toList());
        double lucene = scoreOfLucene(set, texts);
        Bench.print(
                "nDCG@10 on " + set.name(),
                String.format(Locale.ROOT, "%.3f", ours),
                String.format(Locale.ROOT, "Lucene %.3f", lucene),
                ours / lucene,
                Bench.Target.NONE);
    }

    private static double scoreOfLucene(JudgedSet set, List<JudgedSet.Text> texts) throws IOException {
        try (Analyzer analyzer = analyzerFor(set.name());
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

    /** A set's name ends in its language, unless that is English. */
    private static Analyzer analyzerFor(String set) {
        return switch (set.substring(set.lastIndexOf('-') + 1)) {
            case "ar" -> new ArabicAnalyzer();
            case "de" -> new GermanAnalyzer();
            case "es" -> new SpanishAnalyzer();
            case "ru" -> new RussianAnalyzer();
            case "zh" -> new CJKAnalyzer();
            default -> new EnglishAnalyzer();
        };
    }
}
