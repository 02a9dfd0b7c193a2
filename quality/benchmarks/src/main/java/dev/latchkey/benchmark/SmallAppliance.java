package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** The life of an appliance in a user's test: build, put ten documents, search, close. */
record SmallAppliance(List<String> texts) {
    private static final int DOCUMENTS = 10;
    private static final int WARM_UPS = 5_000;
    private static final int RUNS_FOR_ONE = 400;

    static void run(Bench bench) throws Exception {
        Words words = new Words(5);
        SmallAppliance life = new SmallAppliance(IntStream.range(0, DOCUMENTS)
                .mapToObj(number -> "leave " + words.next(50))
                .toList());
        Bench.Side ours = () -> Bench.time(life::ofAppliance);
        Bench.Side bare = () -> Bench.time(life::ofBareLucene);
        Bench.race(WARM_UPS, ours, bare);
        Bench.Race race = Bench.race(RUNS_FOR_ONE * bench.runs(), ours, bare);
        Bench.print(
                "In memory: build, put 10, search, close: times as long",
                race.ours(),
                "bare Lucene " + race.other(),
                race.ours().median() / race.other().median(),
                Target.atMost(5));
    }

    private void ofAppliance() {
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.inMemory()).build()) {
            appliance.put(IntStream.range(0, DOCUMENTS)
                    .mapToObj(number -> Document.builder("docs://files/" + number, Access.PUBLIC)
                            .title("Title")
                            .text(texts.get(number))
                            .build())
                    .toList());
            Bench.require(appliance.search("leave", Identity.user("ann")).hits().size(), DOCUMENTS, "hits");
        }
    }

    private void ofBareLucene() throws IOException {
        try (Directory directory = new ByteBuffersDirectory()) {
            try (BareLucene index = new BareLucene(directory)) {
                for (int number = 0; number < DOCUMENTS; number++) {
                    index.put("docs://files/" + number, "Title", texts.get(number));
                }
            }
            try (DirectoryReader reader = DirectoryReader.open(directory)) {
                ScoreDoc[] hits =
                        new IndexSearcher(reader).search(new TermQuery(new Term("text", "leave")), DOCUMENTS).scoreDocs;
                for (ScoreDoc hit : hits) {
                    Bench.require(reader.storedFields().document(hit.doc).get("title"), "Title", "the title");
                }
                Bench.require(hits.length, DOCUMENTS, "hits");
            }
        }
    }
}
