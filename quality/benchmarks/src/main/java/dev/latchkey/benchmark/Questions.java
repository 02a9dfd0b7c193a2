package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/** Searches a million secure documents for several words, beside a bare Lucene index of the same texts that trims nothing. */
final class Questions {

    private static final int QUERIES = 40;
    private static final int WARM_UPS = 5;
    private static final Identity READER = FolderTree.reader(90, "reader");

    /** Words of these ranks are in about 30% to 0.02% of the documents, as a question's content words are. */
    private static final int COMMONEST = 10;

    private static final int RAREST = 20_000;

    /** Any three words up to this rank mostly stand together in some document. */
    private static final int RAREST_OF_THREE = 2_000;

    private Questions() {}

    /** The appliance holds the documents. */
    static void run(Bench bench, Appliance appliance, SmallDocuments documents) throws Exception {
        try (Directory directory = FSDirectory.open(bench.empty("bare"))) {
            try (BareLucene bare = new BareLucene(directory)) {
                documents.forEachPublic(document ->
                        Uncheck.run(() -> bare.put(document.url().toString(), document.title(), document.text())));
            }
            try (DirectoryReader reader = DirectoryReader.open(directory)) {
                IndexSearcher bare = new IndexSearcher(reader);
                compare(
                        bench,
                        appliance,
                        bare,
                        draw(3, 1, RAREST_OF_THREE),
                        Occur.MUST,
                        "three words",
                        Bench.Target.NONE);
                compare(
                        bench,
                        appliance,
                        bare,
                        draw(10, COMMONEST, RAREST),
                        Occur.SHOULD,
                        "a question of ten words",
                        Bench.Target.atMost(1.5));
            }
        }
    }

    private static List<String> draw(int words, int commonest, int rarest) {
        Random random = new Random(5);
        return Stream.generate(() -> random.doubles(words)
                        .mapToObj(share ->
                                Words.ofRank((int) (commonest * Math.pow((double) rarest / commonest, share))))
                        .collect(Collectors.joining(" ")))
                .limit(QUERIES)
                .toList();
    }

    private static void compare(
            Bench bench,
            Appliance appliance,
            IndexSearcher bare,
            List<String> queries,
            Occur eachWord,
            String kind,
            Bench.Target target)
            throws Exception {
        List<Double> ours = new ArrayList<>();
        List<Double> other = new ArrayList<>();
        for (int round = 0; round < WARM_UPS + bench.runs(); round++) {
            if (round == WARM_UPS) {
                ours.clear();
                other.clear();
            }
            for (String query : queries) {
                ours.add(Bench.time(() ->
                        Bench.require(appliance.search(query, READER).hits().isEmpty(), false, "no hits:")));
                other.add(Bench.time(() -> search(bare, query, eachWord)));
            }
        }
        double oursTook = new Samples(ours).median();
        double otherTook = new Samples(other).median();
        Bench.print(
                "Search, 90% readable, " + kind + ", median: times as long",
                Samples.format(oursTook),
                "bare Lucene " + Samples.format(otherTook),
                oursTook / otherTook,
                target);
    }

    private static void search(IndexSearcher bare, String typed, Occur eachWord) throws IOException {
        BooleanQuery.Builder query = new BooleanQuery.Builder();
        for (String word : typed.split(" ", -1)) {
            query.add(
                    new BooleanQuery.Builder()
                            .add(new TermQuery(new Term("title", word)), Occur.SHOULD)
                            .add(new TermQuery(new Term("text", word)), Occur.SHOULD)
                            .build(),
                    eachWord);
        }
        StoredFields stored = bare.storedFields();
        for (ScoreDoc match : bare.search(query.build(), 10).scoreDocs) {
            stored.document(match.doc);
        }
    }
}
