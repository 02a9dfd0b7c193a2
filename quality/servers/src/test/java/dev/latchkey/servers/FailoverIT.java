package dev.latchkey.servers;

import static dev.latchkey.servers.RevokingHost.ANN;
import static dev.latchkey.servers.RevokingHost.BOB;
import static dev.latchkey.servers.RevokingHost.ROUND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.document.Document;
import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.rig.OpenSearchCluster;
import dev.latchkey.state.sqlite.SqliteState;
import dev.latchkey.testing.TestSite;
import dev.latchkey.testkit.Sight;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A cluster with replicas loses a data node, while one appliance crawls and writes and another searches. */
class FailoverIT {
    private static final String REPLICATED = "replicated";
    private static final String UNREPLICATED = "unreplicated";
    private static final String NOTICE = "docs://files/notice";
    private static final int SHARDS = 4;
    private static final int PAGES = 60;

    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** The site sends a page for each permit, so that the crawl lasts through the failure. */
    private final Semaphore pages = new Semaphore(0);

    private final CountDownLatch crawlUnderWay = new CountDownLatch(3);

    @TempDir
    Path folder;

    @AfterEach
    void stopThreads() {
        threads.shutdownNow();
    }

    @Test
    @Timeout(400)
    void aKilledNodeLosesNoAcknowledgedWriteAndUndoesNoRevocation() throws Exception {
        try (OpenSearchCluster cluster = OpenSearchCluster.start(folder.resolve("cluster"));
                TestSite site = site();
                Appliance writer = crawler(cluster, site);
                Appliance reader = appliance(cluster, REPLICATED, 1);
                Appliance unreplicated = appliance(cluster, UNREPLICATED, 0);
                OpenSearchIndex fenced = index(cluster, REPLICATED, 1)) {
            cluster.awaitGreen();
            RevokingHost unreplicatedHost = new RevokingHost(unreplicated);
            unreplicatedHost.step();
            assertExactly(unreplicatedHost, unreplicated);
            RevokingHost host = new RevokingHost(writer);
            Future<CrawlReport> crawl = threads.submit(writer::crawlOnce);

            try (Load load = new Load(host, reader)) {
                load.awaitSteps(ROUND + 1);
                crawlUnderWay.await();
                assertThat(cluster.manager()).isEqualTo("first");
                assertThat(cluster.nodesOfPrimaries(REPLICATED)).contains("first");

                cluster.first().kill();
                load.awaitSteps(ROUND + 1);
                assertThat(cluster.nodesOfPrimaries(REPLICATED)).containsOnly("second");
                assertRefusesToSearch(unreplicated);
                assertThat(crawl).isNotDone();
            }
            assertThat(crawl.get().indexed()).isEqualTo(PAGES);

            fenced.at(2).put(notice(Acl.builder().permitUsers("bob").build()));
            fenced.commit();

            cluster.holdReplicas();
            cluster.first().restart();
            assertExactly(host, reader);
            try (Load load = new Load(host, reader)) {
                cluster.releaseReplicas();
                cluster.awaitGreen();
                load.awaitSteps(1);
            }
            assertExactly(unreplicatedHost, unreplicated);

            // From here on, only the copies that were stale can answer.
            cluster.second().kill();
            host.step();
            assertThat(cluster.nodesOfPrimaries(REPLICATED)).containsOnly("first");
            assertExactly(host, reader);
            fenced.at(1).put(notice(Access.PUBLIC));
            fenced.commit();
            Sight.of(reader, ANN).searching("notice").seesOnly();
            Sight.of(reader, BOB).searching("notice").seesOnly(NOTICE);
            Sight.of(reader, BOB).searching("crawled").seesOnly(urls(site, page -> true));
            Sight.of(reader, ANN).searching("crawled").seesOnly(urls(site, FailoverIT::isPublic));
            assertRefusesToSearch(unreplicated);
        }
    }

    /** Takes the host's steps in one thread, and checks Ann's searches against the model in another, until it is
     * closed. The first steps let the crawl fetch a page each, and closing lets it fetch the rest. */
    private final class Load implements AutoCloseable {
        private final RevokingHost host;
        private final Appliance reader;
        private final CompletableFuture<Void> writing;
        private final CompletableFuture<Void> searching;
        private volatile Goal goal = new Goal(0, new CompletableFuture<>());
        private volatile boolean closed;

        /** It is reached when a search that began after so many steps has been answered. */
        private record Goal(int steps, CompletableFuture<Void> reached) {}

        Load(RevokingHost host, Appliance reader) {
            this.host = host;
            this.reader = reader;
            this.writing = repeat(this::write);
            this.searching = repeat(this::search);
        }

        /** Waits for more steps, and for the answer to a search that began after them. It fails as soon as either thread does. */
        void awaitSteps(int more) throws Exception {
            goal = new Goal(host.begun() + more, new CompletableFuture<>());
            CompletableFuture.anyOf(goal.reached(), writing, searching).get();
        }

        @Override
        public void close() {
            closed = true;
            pages.release(PAGES);
            CompletableFuture.allOf(writing, searching).join();
        }

        private CompletableFuture<Void> repeat(Runnable work) {
            return CompletableFuture.runAsync(
                    () -> {
                        while (!closed) {
                            work.run();
                        }
                    },
                    threads);
        }

        private void write() {
            if (host.begun() < PAGES / 2) {
                pages.release();
            }
            host.step();
        }

        /** A search may fail. If it answers, only the steps that overlap it may count either way. */
        private void search() {
            int before = host.acknowledged();
            Set<String> found;
            try {
                found = memos(reader, ANN);
            } catch (UncheckedIOException unavailable) {
                return;
            }
            int after = host.begun();
            assertThat(found)
                    .as("a search that began after %d steps", before)
                    .isSubsetOf(RevokingHost.forAnn(after, before))
                    .containsAll(RevokingHost.forAnn(before, after));
            Goal current = goal;
            if (before >= current.steps()) {
                current.reached().complete(null);
            }
        }
    }

    /** It is restricted while a node is away, and a process that was held up then puts its earlier, public version. */
    private static Document notice(Access access) {
        return Document.builder(NOTICE, access).text("notice").build();
    }

    private static void assertExactly(RevokingHost host, Appliance reader) {
        int steps = host.acknowledged();
        assertThat(memos(reader, ANN)).containsExactlyInAnyOrderElementsOf(RevokingHost.forAnn(steps, steps));
        assertThat(memos(reader, BOB)).containsExactlyInAnyOrderElementsOf(RevokingHost.forBob(steps));
    }

    /**
     * The lost shards could hold a denial. Each search starts with the record of commits, which only one of the two kills takes
     * away, so after the other it gets as far as the shards.
     */
    private static void assertRefusesToSearch(Appliance withHalfItsShards) {
        assertThatExceptionOfType(UncheckedIOException.class).isThrownBy(() -> memos(withHalfItsShards, ANN));
    }

    private static Set<String> memos(Appliance reader, Identity identity) {
        return Sight.of(reader, identity).searching(RevokingHost.WORD).urls();
    }

    private Appliance crawler(OpenSearchCluster cluster, TestSite site) throws IOException {
        return Appliance.builder()
                .index(index(cluster, REPLICATED, 1))
                .state(SqliteState.open(folder.resolve("state")))
                .startAt(site.url("/0"))
                .build();
    }

    private static Appliance appliance(OpenSearchCluster cluster, String name, int replicas) {
        return Appliance.builder().index(index(cluster, name, replicas)).build();
    }

    private static OpenSearchIndex index(OpenSearchCluster cluster, String name, int replicas) {
        return OpenSearchIndex.builder().shards(SHARDS).replicas(replicas).open(cluster.url() + '/' + name);
    }

    private TestSite site() {
        TestSite site = TestSite.start();
        for (int page = 0; page < PAGES; page++) {
            String body = "<title>Page %d</title>".formatted(page)
                    + (isPublic(page) ? "" : "<meta name=google:aclusers content=bob>")
                    + "crawled "
                    + TestSite.linksTo("/" + (2 * page + 1) % PAGES, "/" + (2 * page + 2) % PAGES);
            site.on("/" + page, exchange -> {
                pages.acquire();
                TestSite.reply(exchange, 200, body);
                crawlUnderWay.countDown();
            });
        }
        return site;
    }

    private static boolean isPublic(int page) {
        return page % 2 == 0;
    }

    private static String[] urls(TestSite site, IntPredicate wanted) {
        return IntStream.range(0, PAGES)
                .filter(wanted)
                .mapToObj(page -> site.url("/" + page))
                .toArray(String[]::new);
    }
}
