package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.rig.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import org.apache.commons.io.file.PathUtils;

/** Indexes and searches five million small documents and half a million, each once and in a JVM of its own with a 512 MB heap. */
public final class Growth {
    private static final int FEW = 500_000;
    private static final int MANY = 5_000_000;
    private static final int WORDS = 100;
    private static final int WARM_UPS = 5;

    /** Times are in seconds. */
    private record Figures(double indexing, double search, double megabytes) {}

    private Growth() {}

    /** Takes a folder and the number of documents, and prints the seconds for indexing and for the median search. */
    public static void main(String[] args) throws Exception {
        SmallDocuments documents = new SmallDocuments(new FolderTree(), Integer.parseInt(args[1]));
        Identity reader = FolderTree.reader(10, "reader");
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.open(Path.of(args[0]))).build()) {
            double indexing = Bench.time(() -> documents.putSecure(appliance));
            List<Double> searches = new ArrayList<>();
            for (int search = 0; search < (WARM_UPS + 1) * WORDS; search++) {
                String word = Words.ofRank(1 + search % WORDS);
                searches.add(Bench.time(() ->
                        Bench.require(appliance.search(word, reader).hits().size(), 10, "hits")));
            }
            System.out.println(
                    indexing + " " + new Samples(searches.subList(WARM_UPS * WORDS, searches.size())).median());
        }
    }

    static void run(Bench bench) throws Exception {
        Figures few = measure(bench, FEW);
        Figures many = measure(bench, MANY);
        print("indexing: times as long", Samples::format, many.indexing(), few.indexing());
        print(
                "search, 10% readable, common terms, median: times as long",
                Samples::format, many.search(), few.search());
        print("index and state: times as large", size -> Math.round(size) + " MB", many.megabytes(), few.megabytes());
    }

    private static Figures measure(Bench bench, int documents) throws Exception {
        Path data = bench.empty("data");
        String output = Program.java(
                        bench.folder(),
                        "512m",
                        System.getProperty("java.class.path"),
                        Growth.class.getName(),
                        data.toString(),
                        Integer.toString(documents))
                .output();
        String[] seconds = Bench.lastLineOf(output).split(" ", -1);
        return new Figures(
                Double.parseDouble(seconds[0]), Double.parseDouble(seconds[1]), PathUtils.sizeOfDirectory(data) / 1e6);
    }

    private static void print(String work, DoubleFunction<String> format, double many, double few) {
        Bench.print(
                "Five million documents in 512 MB (one run), " + work,
                format.apply(many),
                "500,000 " + format.apply(few),
                many / few,
                Target.NONE);
    }
}
