package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.query.Query;
import dev.latchkey.rig.Nginx;
import dev.latchkey.rig.Program;
import dev.latchkey.search.SearchRequest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Crawls the JDK's manual beside other crawlers, whose drivers are in {@code quality/peers}. */
final class RealSite {
    /** The crawlers split and stem words in their own ways. */
    private static final double TOLERANCE = 0.05;

    private RealSite() {}

    static void firstCrawl(Bench bench) throws Exception {
        try (Nginx site = serve(bench)) {
            String start = site.url("/index.html");
            Path theirs = bench.folder().resolve("theirs");
            ColdCrawl ours = new ColdCrawl(bench, "1g", bench.folder().resolve("ours"));
            // Untimed, to fill the page cache and to learn the size of the job.
            runPeer(bench, "webmagic", start, bench.empty("theirs"));
            long pages = BareLucene.countDocuments(theirs);
            Bench.Race race = bench.race(
                    () -> {
                        bench.empty("ours");
                        return ours.run("indexed", pages, start);
                    },
                    () -> runPeer(bench, "webmagic", start, bench.empty("theirs")));
            requireSameContent(ours.data(), theirs, pages);
            Bench.print(
                    "First crawl of " + pages + " pages by the command, cold: times as fast",
                    race.ours() + "; " + ours.sizes(),
                    "WebMagic " + race.other(),
                    race.other().median() / race.ours().median(),
                    Target.atLeast(1.5));
        }
    }

    static void warmCrawl(Bench bench) throws Exception {
        try (Nginx site = serve(bench)) {
            String start = site.url("/index.html");
            Bench.Race race = bench.race(
                    () -> thirdCrawl(
                            bench, System.getProperty("java.class.path"), WarmCrawl.class.getName(), start, "ours"),
                    () -> thirdCrawl(bench, classPathOf("webmagic"), driverOf("webmagic"), start, "theirs"));
            Path theirs = bench.folder().resolve("theirs/3");
            requireSameContent(bench.folder().resolve("ours/3"), theirs, BareLucene.countDocuments(theirs));
            Bench.print(
                    "First crawl in a warm JVM, its third: times as fast",
                    race.ours(),
                    "WebMagic's third " + race.other(),
                    race.other().median() / race.ours().median(),
                    Target.atLeast(2));
        }
    }

    static void recrawl(Bench bench) throws Exception {
        try (Nginx site = serve(bench)) {
            String start = site.url("/index.html");
            Path theirs = bench.empty("theirs");
            ColdCrawl ours = new ColdCrawl(bench, "1g", bench.empty("ours"));
            runPeer(bench, "norconex", start, theirs);
            long pages = BareLucene.countDocuments(theirs);
            ours.run("indexed", pages, start);
            Bench.Race race = bench.race(
                    sentAtMost(0, site, () -> ours.run("unchanged", pages, start)),
                    sentAtMost(pages / 100, site, () -> runPeer(bench, "norconex", start, theirs)));
            requireSameContent(ours.data(), theirs, pages);
            Bench.print(
                    "Unchanged recrawl by the command, cold: times as fast",
                    race.ours(),
                    "Norconex " + race.other(),
                    race.other().median() / race.ours().median(),
                    Target.atLeast(8));
        }
    }

    private static Bench.Side sentAtMost(long bodies, Nginx site, Bench.Side side) {
        return () -> {
            long before = site.bodiesSent().size();
            double seconds = side.seconds();
            Bench.require(Math.max(bodies, site.bodiesSent().size() - before), bodies, "page bodies");
            return seconds;
        };
    }

    private static Nginx serve(Bench bench) throws IOException, InterruptedException {
        return Nginx.serve(folder("site.jdk"), bench.empty("nginx"));
    }

    private static double thirdCrawl(Bench bench, String classPath, String program, String start, String side)
            throws Exception {
        Path folder = bench.empty(side);
        String[] arguments = Stream.concat(
                        Stream.of(program, start),
                        Stream.of("1", "2", "3")
                                .map(turn -> folder.resolve(turn).toString()))
                .toArray(String[]::new);
        return Double.parseDouble(Bench.lastLineOf(
                Program.java(bench.folder(), "1g", classPath, arguments).output()));
    }

    private static double runPeer(Bench bench, String peer, String start, Path index) throws Exception {
        String classPath = classPathOf(peer);
        return Bench.time(() -> Program.java(bench.folder(), "1g", classPath, driverOf(peer), start, index.toString())
                .output());
    }

    private static String classPathOf(String peer) throws IOException {
        Path built = folder("peers").resolve(peer).resolve("target");
        return built.resolve("classes") + File.pathSeparator + Files.readString(built.resolve("classpath"));
    }

    private static String driverOf(String peer) {
        return "dev.latchkey.peers." + peer + ".Driver";
    }

    private static void requireSameContent(Path ours, Path theirs, long pages) throws IOException {
        Bench.require((long) BareLucene.countDocuments(theirs), pages, "the peer's pages");
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.openReadOnly(ours)).build()) {
            long found = appliance
                    .search(SearchRequest.of("\"for example\"").withDuplicates(), Identity.anonymous())
                    .total()
                    .orElseThrow();
            Bench.require(
                    appliance
                            .search(SearchRequest.of(Query.allOf()).withDuplicates(), Identity.anonymous())
                            .total()
                            .orElseThrow(),
                    pages,
                    "pages");
            long expected = BareLucene.countPhrase(theirs, "for", "example");
            Bench.require(
                    Math.abs(found - expected) <= TOLERANCE * expected ? expected : found, expected, "phrase hits");
        }
    }

    static Path folder(String property) {
        return Path.of(Objects.requireNonNull(System.getProperty(property), "Set the system property " + property));
    }
}
