package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import dev.latchkey.embed.EmbeddingOptions;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.Passage;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/** Asks for the ten nearest of 200,000 passages, as readers of different shares, and compares them with an exact search. */
final class Neighbours {
    private static final int DOCUMENTS = 40_000;
    private static final int PASSAGES_PER_DOCUMENT = 5;
    private static final int PASSAGES = DOCUMENTS * PASSAGES_PER_DOCUMENT;
    private static final int QUERIES = 100;
    private static final int WANTED = 10;
    private static final int WARM_UPS = 2;
    private static final int ALL = 1_000;
    private static final List<Integer> PER_MILLES = List.of(1, 100, 900, ALL);

    private final SyntheticModel model = new SyntheticModel(PASSAGES + QUERIES);

    /** For each document, a number below a thousand. A reader of a higher per mille may read it. */
    private final int[] lots = new Random(1).ints(DOCUMENTS, 0, ALL).toArray();

    private Neighbours() {}

    static void run(Bench bench) throws Exception {
        Neighbours neighbours = new Neighbours();
        Path folder = bench.empty("ours");
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.open(folder))
                .embedder(neighbours.model, EmbeddingOptions.defaults().minSimilarity(-1))
                .build()) {
            appliance.put(() ->
                    IntStream.range(0, DOCUMENTS).mapToObj(neighbours::document).iterator());
            appliance.awaitEmbeddings();
            for (int perMille : PER_MILLES.subList(0, PER_MILLES.size() - 1)) {
                neighbours.printRecall(appliance, perMille);
                neighbours.printTime(bench, appliance, perMille);
            }
            neighbours.printBesideLucene(bench, appliance, folder.resolve("vectors"));
        }
    }

    private Document document(int number) {
        StringBuilder text = new StringBuilder();
        List<Section> sections = new ArrayList<>();
        for (int passage = number * PASSAGES_PER_DOCUMENT; sections.size() < PASSAGES_PER_DOCUMENT; passage++) {
            int start = text.length();
            text.append(SyntheticModel.textOf(passage)).append('\n');
            sections.add(new Section(start, text.length(), List.of(), Optional.empty()));
        }
        String[] readers = PER_MILLES.stream()
                .filter(perMille -> lots[number] < perMille)
                .map(Neighbours::nameOf)
                .toArray(String[]::new);
        return Document.builder(
                        "docs://files/" + number,
                        Acl.builder().permitUsers(readers).build())
                .language("en")
                .text(text.toString(), sections)
                .build();
    }

    private void printRecall(Appliance appliance, int perMille) {
        long found = 0;
        for (int query = PASSAGES; query < PASSAGES + QUERIES; query++) {
            List<String> nearest = exactlyNearest(query, perMille);
            found += ask(appliance, query, perMille).stream()
                    .map(Passage::text)
                    .filter(nearest::contains)
                    .count();
        }
        Bench.print(
                workOf(perMille) + ": recall@10",
                found,
                "exact search " + QUERIES * WANTED,
                (double) found / (QUERIES * WANTED),
                Bench.Target.atLeast(0.95));
    }

    private void printTime(Bench bench, Appliance appliance, int perMille) throws Exception {
        Bench.Race race = race(bench, query -> ask(appliance, query, perMille), query -> ask(appliance, query, ALL));
        Bench.print(
                workOf(perMille) + ", median: times as long",
                race.ours(),
                "all readable " + race.other(),
                race.ours().median() / race.other().median(),
                Bench.Target.atMost(3));
    }

    /** Lucene walks the same graphs with the same beam, but trims nothing and quotes nothing. */
    private void printBesideLucene(Bench bench, Appliance appliance, Path vectors) throws Exception {
        try (Directory directory = FSDirectory.open(vectors);
                DirectoryReader reader = DirectoryReader.open(directory)) {
            IndexSearcher bare = new IndexSearcher(reader);
            Bench.Race race = race(
                    bench,
                    query -> ask(appliance, query, ALL),
                    query -> bare.search(
                            new KnnFloatVectorQuery("vector", model.embedQuery(SyntheticModel.textOf(query)), 100),
                            WANTED));
            Bench.print(
                    workOf(ALL) + ", median: times as long",
                    race.ours(),
                    "bare Lucene " + race.other(),
                    race.ours().median() / race.other().median(),
                    Bench.Target.NONE);
        }
    }

    private static Bench.Race race(Bench bench, IOConsumer<Integer> ours, IOConsumer<Integer> other) throws Exception {
        Bench.race(WARM_UPS * QUERIES, inTurn(ours), inTurn(other));
        return Bench.race(bench.runs() * QUERIES, inTurn(ours), inTurn(other));
    }

    private static Bench.Side inTurn(IOConsumer<Integer> search) {
        AtomicInteger asked = new AtomicInteger();
        return () -> Bench.time(() -> search.accept(PASSAGES + asked.getAndIncrement() % QUERIES));
    }

    private static List<Passage> ask(Appliance appliance, int query, int perMille) {
        List<Passage> passages =
                appliance.passages(SyntheticModel.textOf(query), Identity.user(nameOf(perMille)), WANTED);
        Bench.require(passages.size(), WANTED, "passages");
        return passages;
    }

    private List<String> exactlyNearest(int query, int perMille) {
        double[] similarities = IntStream.range(0, PASSAGES)
                .mapToDouble(passage -> model.similarityOf(query, passage))
                .toArray();
        return IntStream.range(0, PASSAGES)
                .filter(passage -> lots[passage / PASSAGES_PER_DOCUMENT] < perMille)
                .boxed()
                .sorted(Comparator.comparingDouble(passage -> -similarities[passage]))
                .limit(WANTED)
                .map(SyntheticModel::textOf)
                .toList();
    }

    private static String nameOf(int perMille) {
        return "reader" + perMille;
    }

    private static String workOf(int perMille) {
        return "Ten of 200,000 passages, "
                + BigDecimal.valueOf(perMille, 1).stripTrailingZeros().toPlainString() + "% readable";
    }
}
