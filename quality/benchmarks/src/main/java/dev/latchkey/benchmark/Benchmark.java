package dev.latchkey.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.file.PathUtils;

/** Runs the named workloads, or all of them, and prints a table of Markdown. See {@code docs/performance.md}. */
public final class Benchmark {
    private interface Workload {
        void run(Bench bench) throws Exception;
    }

    private Benchmark() {}

    public static void main(String[] args) throws Exception {
        Map<String, Workload> all = new LinkedHashMap<>();
        all.put("crawl", RealSite::firstCrawl);
        all.put("warm", RealSite::warmCrawl);
        all.put("recrawl", RealSite::recrawl);
        all.put("hosts", FullLoad::run);
        all.put("scale", GrowingSite::run);
        all.put("trimming", Trimming::run);
        all.put("hits", LongHits::run);
        all.put("growth", Growth::run);
        all.put("revocation", Revocation::run);
        all.put("feed", ContentFeed::run);
        all.put("bodies", SlowBodies::run);
        all.put("extraction", OfficeFiles::run);
        all.put("analysis", Analysis::run);
        all.put("patterns", LongPatternLists::run);
        all.put("memory", SmallAppliance::run);
        all.put("share", Share::run);
        all.put("processes", MoreProcesses::run);
        all.put("opensearch", RemoteIndex::run);
        all.put("state", LargeState::run);
        all.put("relevance", Relevance::run);
        all.put("answers", Answers::run);
        all.put("hybrid", Hybrid::run);
        all.put("neighbours", Neighbours::run);
        List<String> names = args.length == 0 ? List.copyOf(all.keySet()) : List.of(args);
        if (!all.keySet().containsAll(names)) {
            System.err.println("The workloads are " + String.join(" ", all.keySet()));
            System.exit(2);
        }
        Bench.printHeading();
        for (String name : names) {
            Path folder = Files.createTempDirectory("latchkey-benchmark");
            try {
                Objects.requireNonNull(all.get(name)).run(new Bench(folder, Integer.getInteger("runs", 5)));
            } finally {
                PathUtils.deleteDirectory(folder);
            }
        }
    }
}
