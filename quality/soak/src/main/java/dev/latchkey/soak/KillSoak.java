package dev.latchkey.soak;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.query.Query;
import dev.latchkey.search.SearchRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Crawls a changing site in rounds, once unbroken and once in a child JVM that is killed and restarted. After each round
 * both indexes must show everyone the same. Takes the number of kills, a seed, and a folder to work in.
 */
public final class KillSoak {
    private static final int KILLS_PER_ROUND = 4;

    /**
     * What a soak did.
     *
     * @param kills how many crawls were killed
     * @param rounds how often the indexes were compared
     * @param needed the requests of the unbroken crawls
     * @param repeated how many more the killed ones made
     */
    public record Result(int kills, int rounds, int needed, int repeated) {}

    private final ChangingSite site;
    private final Path folder;
    private final Random random;
    private final AtomicInteger requests = new AtomicInteger();

    private KillSoak(ChangingSite site, Path folder, long seed) {
        this.site = site;
        this.folder = folder;
        this.random = new Random(seed);
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        // Without it, the JDK's server delays each reply by 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.out.println(run(Integer.parseInt(args[0]), Long.parseLong(args[1]), Path.of(args[2])));
    }

    /** Runs a soak in a new folder, and throws {@link IllegalStateException} if the indexes ever differ. */
    public static Result run(int kills, long seed, Path folder) throws IOException, InterruptedException {
        try (ChangingSite site = new ChangingSite();
                Appliance unbroken = Appliance.builder()
                        .index(LuceneIndex.inMemory())
                        .startAt(site.url(0))
                        .build()) {
            return new KillSoak(site, Files.createDirectory(folder), seed).run(kills, unbroken);
        }
    }

    private Result run(int wanted, Appliance unbroken) throws IOException, InterruptedException {
        Result total = new Result(0, 0, 0, 0);
        while (total.kills() < wanted) {
            site.onRequest(requests::incrementAndGet);
            unbroken.crawlOnce();
            int needed = requests.getAndSet(0);
            int kills = 0;
            boolean finished = false;
            while (!finished) {
                boolean kill = kills < Math.min(KILLS_PER_ROUND, wanted - total.kills());
                finished = crawlInChild(kill ? 1 + random.nextInt(needed / 2) : Integer.MAX_VALUE);
                kills += finished ? 0 : 1;
            }
            compareWith(unbroken, total.rounds());
            total = new Result(
                    total.kills() + kills,
                    total.rounds() + 1,
                    total.needed() + needed,
                    total.repeated() + requests.getAndSet(0) - needed);
            site.change(random);
        }
        return total;
    }

    /** Returns whether it finished before it had made so many requests, at which it is killed. */
    private boolean crawlInChild(int fatalRequest) throws IOException, InterruptedException {
        AtomicInteger made = new AtomicInteger();
        CompletableFuture<Process> child = new CompletableFuture<>();
        site.onRequest(() -> {
            requests.incrementAndGet();
            if (made.incrementAndGet() == fatalRequest) {
                child.join().destroyForcibly();
            }
        });
        child.complete(new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        // A killed JVM leaves its temporary folder until the next start.
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Victim.class.getName(),
                        site.url(0),
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("child.log").toFile())
                .start());
        int status = child.join().waitFor();
        if (status != 0 && made.get() < fatalRequest) {
            throw new IllegalStateException("The crawl failed: " + Files.readString(folder.resolve("child.log")));
        }
        return status == 0;
    }

    private void compareWith(Appliance unbroken, int round) {
        try (Appliance killed =
                Appliance.builder().index(LuceneIndex.openReadOnly(folder)).build()) {
            if (!contentsOf(killed).equals(contentsOf(unbroken))) {
                throw new IllegalStateException("After round " + round + ", the index in " + folder + " differs");
            }
        }
    }

    private static List<String> contentsOf(Appliance appliance) {
        SearchRequest all = SearchRequest.of(Query.allOf()).withDuplicates().limit(ChangingSite.PAGES);
        return Stream.of(Identity.anonymous(), Identity.user("ann"))
                .flatMap(who -> appliance.search(all, who).hits().stream()
                        .map(hit -> who + " " + hit.url() + " " + hit.snippet()))
                .toList();
    }
}
