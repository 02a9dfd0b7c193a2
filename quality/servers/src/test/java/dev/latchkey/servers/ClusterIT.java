package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.benchmark.CrawlerProcess;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.fixture.writes.WriteProperty;
import dev.latchkey.ingest.DocumentHook;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.recipes.SharedCrawl;
import dev.latchkey.rig.OpenSearchNode;
import dev.latchkey.rig.Program;
import dev.latchkey.rig.Shell;
import dev.latchkey.rig.SlowHosts;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.testkit.LoopbackSite;
import dev.latchkey.testkit.Sight;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Crawlers on both OpenSearch and PostgreSQL. */
class ClusterIT extends SharedStateFixture {
    private static final int HOSTS = 20;
    private static final int PAGES = 100;
    private static final int LOAD = 2;
    private static final List<String> WORDS = List.of("amber", "birch", "cedar", "dune", "ember", "fjord", "grove");

    static OpenSearchNode node;

    @TempDir
    Path folder;

    @BeforeAll
    static void startNode(@TempDir Path home) throws Exception {
        node = OpenSearchNode.start(home);
    }

    @AfterAll
    static void stopNode() throws Exception {
        node.close();
    }

    @Test
    @Timeout(300)
    void threeProcessesOutliveAKillAPauseAndBothServersAndEndLikeOneAppliance() throws Exception {
        try (SlowHosts hosts = new SlowHosts(HOSTS, Duration.ofMillis(500), ClusterIT::page);
                Appliance shared = Appliance.builder()
                        .index(OpenSearchIndex.builder().shards(3).open(indexUrl()))
                        .build()) {
            CrawlerProcess settings = new CrawlerProcess(
                    indexUrl(), postgres.url(), schema, Duration.ofSeconds(6), LOAD, 128, hosts.startUrls());
            try (Program killed = settings.start(folder.resolve("killed"));
                    Program paused = settings.start(folder.resolve("paused"));
                    Program steady = settings.start(folder.resolve("steady"))) {
                hosts.awaitRequests(300);
                assertThat(killed.process().isAlive()).isTrue();
                killed.process().destroyForcibly();
                hosts.awaitRequests(200);
                postgres.kill();
                postgres.restart();
                hosts.awaitRequests(200);
                node.kill();
                node.restart();
                hosts.awaitRequests(100);
                signal("-STOP", paused);
                hosts.delay(Duration.ofMillis(50));
                try {
                    assertThat(CrawlerProcess.indexedBy(steady)).isPositive();
                } finally {
                    signal("-CONT", paused);
                }
                assertThat(CrawlerProcess.indexedBy(paused)).isPositive();
            }
            assertThat(hosts.mostAtOnce()).isEqualTo(LOAD);

            hosts.delay(Duration.ZERO);
            try (Appliance alone = Appliance.builder()
                    .index(LuceneIndex.inMemory())
                    .startAt(hosts.startUrls().toArray(String[]::new))
                    .build()) {
                assertThat(alone.crawlOnce().indexed()).isEqualTo(HOSTS * PAGES);
                assertSameResults(shared, alone);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCrawlerThatWakesCannotBringBackAPageThatWasRestrictedOrDeleted(boolean deleted) throws Exception {
        CountDownLatch reached = new CountDownLatch(1);
        Semaphore goOn = new Semaphore(0);
        DocumentHook heldUp = document -> {
            reached.countDown();
            goOn.acquireUninterruptibly();
            return Optional.of(document);
        };
        try (LoopbackSite site = new LoopbackSite().page("/", "<title>Pay</title>open to all");
                Appliance paused = appliance(site, heldUp)) {
            Future<CrawlReport> stale = threads.submit(paused::crawlOnce);
            reached.await();
            endAllLeases();
            if (deleted) {
                site.status("/", 404);
            } else {
                site.pageFor("/", "<title>Pay</title>for few", "hr");
            }
            try (Appliance next = appliance(site, Optional::of)) {
                next.crawlOnce();
                goOn.release();

                assertThat(stale.get().indexed()).as("it did try").isOne();
                Sight.of(next, Identity.anonymous()).seesNothing();
                assertThat(next.search("few", Identity.user("ann").inGroups("hr"))
                                .hits())
                        .hasSize(deleted ? 0 : 1);
            }
        }
    }

    static LongStream seeds() {
        return WriteProperty.seeds(2);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    @Timeout(300)
    void everyoneFindsWhatTheWriteModelSays(long seed) throws IOException {
        WriteProperty.check(seed, new ClusterDeployment(node, new BackedUpDatabase(postgres, schema)));
    }

    @Test
    void refusesToCrawlIntoAServerWithAStateInMemory() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Appliance.builder()
                        .index(OpenSearchIndex.open(indexUrl()))
                        .startAt("http://127.0.0.1/")
                        .build())
                .withMessageContaining("state(...)");
    }

    @Test
    void theRecipeCrawlsAndFinds() throws IOException {
        try (LoopbackSite site = new LoopbackSite().page("/leave", "parental leave");
                Appliance appliance = SharedCrawl.open(indexUrl(), postgres.database(), site.url("/"))) {
            appliance.crawlOnce();
            Sight.of(appliance, Identity.anonymous()).searching("parental").seesOnly(site.url("/leave"));
        }
    }

    private Appliance appliance(LoopbackSite site, DocumentHook hook) throws IOException {
        return Appliance.builder()
                .index(OpenSearchIndex.open(indexUrl()))
                .state(newState())
                .startAt(site.url("/"))
                .hook("1", hook)
                .build();
    }

    private String indexUrl() {
        return node.url() + '/' + schema;
    }

    private void signal(String signal, Program process) throws Exception {
        new Shell(folder)
                .run(
                        "sh",
                        "-c",
                        "kill $0 $1",
                        signal,
                        String.valueOf(process.process().pid()));
    }

    /** Each page has one of the words in its title, so the searches cover them all. Scores differ by shard, so they set no order. */
    private static void assertSameResults(Appliance actual, Appliance expected) {
        for (Identity identity : List.of(
                Identity.anonymous(),
                Identity.user("ann").inGroups("team0", "team1"),
                Identity.user("bob").inGroups("team1"))) {
            for (String word : WORDS) {
                SearchRequest request = SearchRequest.of("intitle:" + word)
                        .sortedBy(Order.ascending("serial"))
                        .withTotal()
                        .withFacets(Facet.metadata("host"))
                        .limit(1_000);
                SearchResults wanted = expected.search(request, identity);
                SearchResults found = actual.search(request, identity);

                assertThat(wanted.hits()).isNotEmpty();
                assertThat(found.hits())
                        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("indexed")
                        .isEqualTo(wanted.hits());
                assertThat(found.total()).isEqualTo(wanted.total());
                assertThat(found.facets()).isEqualTo(wanted.facets());
            }
        }
    }

    private static String page(int host, int number) {
        Random random = new Random((long) host * PAGES + number);
        String acl = number % 3 == 0 ? "" : "<meta name=google:aclgroups content=team" + number % 2 + ">";
        String denial = number % 15 == 1 ? "<meta name=google:acldenyusers content=bob>" : "";
        String text = random.ints(30, 0, WORDS.size()).mapToObj(WORDS::get).collect(Collectors.joining(" "));
        String links = IntStream.rangeClosed(1, 5)
                .mapToObj(child -> "<a href=" + (5 * number + child) % PAGES + "></a>")
                .collect(Collectors.joining());
        return "<title>%s</title><meta name=serial content=%d><meta name=host content=h%d><meta name=date content=2026-01-05>"
                        .formatted(WORDS.get(number % WORDS.size()), host * PAGES + number, host)
                + acl
                + denial
                + text
                + links;
    }
}
