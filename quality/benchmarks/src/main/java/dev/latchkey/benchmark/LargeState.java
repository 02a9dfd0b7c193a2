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
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/** Keeps a million visited URLs in PostgreSQL, and in SQLite. Each side runs once, and nothing is fetched. */
final class LargeState {
    private static final int HOSTS = 1_000;
    private static final int PAGES = 1_000;
    private static final int PER_TAKE = 64;
    private static final Duration INTERVAL = Duration.ofDays(1);

    private record Times(double filling, double beginning, double starting) {}

    private LargeState() {}

    static void run(Bench bench) throws Exception {
        Path folder = bench.empty("sqlite");
        try (PostgresServer postgres = PostgresServer.start()) {
            Times ours = measure(PostgresState.open(postgres.database()));
            Times other = measure(SqliteState.open(folder));
            String sizes = "; %d MB".formatted(sizeOf(postgres) / 1_000_000);
            String otherSizes = "; %d MB".formatted(PathUtils.sizeOfDirectory(folder) / 1_000_000);
            print("queue, take and record them", ours.filling(), sizes, other.filling(), otherSizes);
            print("begin a pass", ours.beginning(), "", other.beginning(), "");
            print("start until the first fetch", ours.starting(), "", other.starting(), "");
        }
    }

    private static Times measure(CrawlState state) throws Exception {
        FirstFetch fetcher = new FirstFetch();
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.inMemory())
                .state(state)
                .fetcher(fetcher)
                .startAt("bench://start/")
                .follow("bench://")
                .build()) {
            double filling = Bench.time(() -> {
                for (int host = 0; host < HOSTS; host++) {
                    visitAll(state, "host" + host + ".example.com");
                }
            });
            Bench.require(state.countVisited(Instant.EPOCH), (long) HOSTS * PAGES, "visited");
            double beginning = Bench.time(() -> state.beginPass(Instant.now(), Instant.now()));
            double starting = Bench.time(() -> {
                appliance.start();
                fetcher.called.await();
            });
            return new Times(filling, beginning, starting);
        }
    }

    private static void visitAll(CrawlState state, String site) throws IOException {
        Url home = Url.of("bench://" + site + "/");
        state.add(IntStream.range(0, PAGES)
                .mapToObj(page -> Url.of(home + "departments/finance/reports/quarterly-figures-" + page + ".html"))
                .map(url -> new Link(url, Link.Kind.PAGE, Optional.of(home), List.of(), 1))
                .toList());
        if (state.leases().isPresent()) {
            state.leases().get().acquire(Lease.onSite(site));
        }
        for (int taken = 0; taken < PAGES; taken += PER_TAKE) {
            List<KnownUrl> batch = state.take(site, Instant.now(), PER_TAKE);
            state.setCopies(batch.stream()
                    .map(known -> known.withCopy(Optional.of(IndexedCopy.IN_DOUBT)))
                    .toList());
            state.record(batch.stream().map(LargeState::visited).toList());
        }
        if (state.leases().isPresent()) {
            state.leases().get().release(Lease.onSite(site), Duration.ZERO);
        }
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
                ResultSet size = statement.executeQuery("SELECT pg_total_relation_size('latchkey.link')")) {
            size.next();
            return size.getLong(1);
        }
    }

    private static void print(String work, double ours, String note, double other, String otherNote) {
        Bench.print(
                "A million URLs in PostgreSQL, " + work + ": times as long (one run)",
                Samples.format(ours) + note,
                "SQLite " + Samples.format(other) + otherNote,
                ours / other,
                Target.NONE);
    }

    private static final class FirstFetch implements Fetcher {
        private final CountDownLatch called = new CountDownLatch(1);

        @Override
        public Set<String> schemes() {
            return Set.of("bench");
        }

        @Override
        public FetchResult fetch(FetchRequest request) {
            called.countDown();
            return new FetchResult.Unchanged();
        }
    }
}
