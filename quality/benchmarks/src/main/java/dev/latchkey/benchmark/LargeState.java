package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.postgres.PostgresState;
import dev.latchkey.rig.PostgresServer;
import dev.latchkey.state.AccessOverride;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Leases;
import dev.latchkey.state.Link;
import dev.latchkey.state.sqlite.SqliteState;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOSupplier;

/** Fills crawl states in PostgreSQL and in SQLite with a million visited URLs and with 10,000, and opens appliances on them. */
final class LargeState {
    private static final int HOSTS = 1_000;
    private static final int MANY = Integer.getInteger("urls", 1_000_000);
    private static final int FEW = 10_000;
    private static final int PER_TAKE = 64;
    private static final int HOSTS_AT_A_KILL = 8;
    private static final int STARTS = 7;
    private static final Duration INTERVAL = Duration.ofDays(1);

    /** A crawl state, with the folder of the empty index that it is bound to. */
    private record Deployment(Path index, IOSupplier<CrawlState> state, int urls) {
        Appliance open(CrawlState opened, Fetcher fetcher) throws IOException {
            return Appliance.builder()
                    .index(LuceneIndex.open(index))
                    .state(opened)
                    .fetcher(fetcher)
                    .startAt(homeOf(siteOf(0)).toString())
                    .follow("bench://")
                    .build();
        }
    }

    /** Something to time on a state of either size. */
    private interface Trial {
        double seconds(Deployment deployment) throws Exception;
    }

    private LargeState() {}

    static void run(Bench bench) throws Exception {
        try (PostgresServer server = PostgresServer.start()) {
            Deployment fewInSqlite = inSqlite(bench, FEW);
            Deployment fewInPostgres = inPostgres(bench, server, FEW);
            Deployment sqlite = inSqlite(bench, MANY);
            Deployment postgres = inPostgres(bench, server, MANY);
            fill(fewInPostgres, fewInSqlite);
            Bench.Race filling = fill(postgres, sqlite);
            double ours = sum(filling.ours());
            double other = sum(filling.other());
            Bench.print(
                    "%,d URLs in PostgreSQL, queue, take and record them: times as long".formatted(MANY),
                    "%s; %d MB".formatted(Samples.format(ours), sizeOf(server) / 1_000_000),
                    "SQLite %s; %d MB"
                            .formatted(Samples.format(other), PathUtils.sizeOfDirectory(sqlite.index()) / 1_000_000),
                    ours / other,
                    Target.atMost(3));
            compare("SQLite", sqlite, fewInSqlite);
            compare("PostgreSQL", postgres, fewInPostgres);
        }
    }

    private static Deployment inSqlite(Bench bench, int urls) throws IOException {
        Path folder = bench.empty("sqlite-" + urls);
        return new Deployment(folder, () -> SqliteState.open(folder), urls);
    }

    private static Deployment inPostgres(Bench bench, PostgresServer server, int urls) throws IOException {
        return new Deployment(
                bench.empty("postgres-" + urls),
                () -> PostgresState.builder().schema("urls_" + urls).open(server.database()),
                urls);
    }

    /** The two take turns, a host at a time. */
    private static Bench.Race fill(Deployment ours, Deployment other) throws Exception {
        CrawlState ourState = ours.state().get();
        CrawlState otherState = other.state().get();
        try (Appliance ignored = ours.open(ourState, new FirstFetch());
                Appliance alsoIgnored = other.open(otherState, new FirstFetch())) {
            Bench.Race race = Bench.race(HOSTS, filling(ourState, ours.urls()), filling(otherState, other.urls()));
            Bench.require(ourState.countVisited(Instant.EPOCH), (long) ours.urls(), "visited");
            Bench.require(otherState.countVisited(Instant.EPOCH), (long) other.urls(), "visited");
            return race;
        }
    }

    private static Bench.Side filling(CrawlState state, int urls) {
        AtomicInteger host = new AtomicInteger();
        return () -> Bench.time(() -> visitAll(state, siteOf(host.getAndIncrement()), urls / HOSTS));
    }

    private static void compare(String database, Deployment many, Deployment few) throws Exception {
        Map<String, Trial> trials = new LinkedHashMap<>();
        trials.put("open and `start()` until the first fetch", on -> untilFirstFetch(on, Appliance::start));
        trials.put("the same after a kill", on -> untilFirstFetch(killed(on), Appliance::start));
        trials.put("begin a pass", LargeState::beginPass);
        trials.put(
                "open and `crawlOnce()` until the first fetch", on -> untilFirstFetch(ended(on), Appliance::crawlOnce));
        trials.put("the same after a kill in a pass", on -> untilFirstFetch(killed(on), Appliance::crawlOnce));
        for (Map.Entry<String, Trial> trial : trials.entrySet()) {
            Bench.Race race = Bench.race(
                    STARTS,
                    () -> trial.getValue().seconds(many),
                    () -> trial.getValue().seconds(few));
            Bench.print(
                    "%,d URLs in %s, %s: times as long".formatted(MANY, database, trial.getKey()),
                    race.ours(),
                    "%,d URLs %s".formatted(FEW, race.other()),
                    race.ours().median() / race.other().median(),
                    Target.atMost(2));
        }
    }

    private static double untilFirstFetch(Deployment deployment, Consumer<Appliance> crawl) throws Exception {
        FirstFetch fetcher = new FirstFetch();
        long began = System.nanoTime();
        CompletableFuture<Void> crawling;
        long fetched;
        try (Appliance appliance = deployment.open(deployment.state().get(), fetcher)) {
            crawling = CompletableFuture.runAsync(() -> crawl.accept(appliance));
            fetched = fetcher.called.get(5, TimeUnit.MINUTES);
        }
        crawling.get();
        return (fetched - began) / 1e9;
    }

    /** Some pages are visited first, since a pass that has visited none would simply go on. */
    private static double beginPass(Deployment deployment) throws Exception {
        try (CrawlState state = deployment.state().get()) {
            state.beginPass(Instant.now(), Instant.now());
            state.record(take(state, siteOf(1), Instant.now()).stream()
                    .map(LargeState::visited)
                    .toList());
            double seconds = Bench.time(() -> state.beginPass(Instant.now(), Instant.now()));
            Bench.require(state.countDue(Instant.now()), (long) deployment.urls(), "due");
            return seconds;
        }
    }

    private static Deployment ended(Deployment deployment) throws IOException {
        try (CrawlState state = deployment.state().get()) {
            state.endPass();
        }
        return deployment;
    }

    /** Leaves links taken and in doubt, as a killed process does once its leases have run out. */
    private static Deployment killed(Deployment deployment) throws IOException {
        try (CrawlState state = deployment.state().get()) {
            for (int host = 0; host < HOSTS_AT_A_KILL; host++) {
                take(state, siteOf(host), Instant.now().plus(INTERVAL));
            }
        }
        return deployment;
    }

    private static void visitAll(CrawlState state, String site, int pages) throws IOException {
        Url home = homeOf(site);
        state.add(IntStream.range(0, pages)
                .mapToObj(page -> page == 0
                        ? home
                        : Url.of(home + "departments/finance/reports/quarterly-figures-" + page + ".html"))
                .map(url -> new Link(url, Link.Kind.PAGE, Optional.of(home), List.of(), 1))
                .toList());
        for (int taken = 0; taken < pages; taken += PER_TAKE) {
            state.record(take(state, site, Instant.now()).stream()
                    .map(LargeState::visited)
                    .toList());
        }
        if (state.leases().isPresent()) {
            state.leases().get().release(Lease.onSite(site), Duration.ZERO);
        }
    }

    /** Takes links and puts their copies in doubt, as a crawl does before it fetches them. */
    private static List<KnownUrl> take(CrawlState state, String site, Instant dueBy) throws IOException {
        Optional<Leases> leases = state.leases();
        if (leases.isPresent() && !leases.get().holds(Lease.onSite(site))) {
            leases.get().acquire(Lease.onSite(site));
        }
        List<KnownUrl> batch = state.take(site, dueBy, PER_TAKE);
        state.setCopies(batch.stream()
                .map(known -> known.withCopy(Optional.of(IndexedCopy.IN_DOUBT)))
                .toList());
        return batch;
    }

    private static String siteOf(int host) {
        return "host" + host + ".example.com";
    }

    private static Url homeOf(String site) {
        return Url.of("bench://" + site + "/");
    }

    private static double sum(Samples samples) {
        return samples.seconds().stream().mapToDouble(Double::doubleValue).sum();
    }

    private static KnownUrl visited(KnownUrl known) {
        Instant now = Instant.now();
        String checksum = "%064x".formatted(known.link().url().toString().hashCode());
        return new KnownUrl(
                known.link(),
                Optional.of(new IndexedCopy(
                        Optional.of(now.toString()), Checksums.of(checksum, checksum), AccessOverride.NONE, now, 1)),
                List.of(new KnownUrl.PastVisit(now, "INDEXED", "")),
                CauseCode.NONE,
                Optional.of(INTERVAL),
                Optional.of(now.plus(INTERVAL)),
                known.fencingToken());
    }

    private static long sizeOf(PostgresServer postgres) throws SQLException {
        try (Connection connection = postgres.database().getConnection();
                Statement statement = connection.createStatement();
                ResultSet size = statement.executeQuery("SELECT pg_total_relation_size('urls_" + MANY + ".link')")) {
            size.next();
            return size.getLong(1);
        }
    }

    private static final class FirstFetch implements Fetcher {
        /** Gives the {@link System#nanoTime} of the first call. */
        private final CompletableFuture<Long> called = new CompletableFuture<>();

        @Override
        public Set<String> schemes() {
            return Set.of("bench");
        }

        @Override
        public FetchResult fetch(FetchRequest request) {
            called.complete(System.nanoTime());
            return new FetchResult.Unchanged();
        }
    }
}
