package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.query.Query;
import dev.latchkey.rig.OpenSearchNode;
import dev.latchkey.rig.PostgresServer;
import dev.latchkey.rig.Program;
import dev.latchkey.rig.SlowHosts;
import dev.latchkey.search.SearchRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Crawls slow hosts into OpenSearch with three processes, and with one. Each has too few connections for all the hosts. */
record MoreProcesses(Bench bench, PostgresServer postgres, OpenSearchNode node, SlowHosts hosts) {
    private static final int HOSTS = 18;
    private static final int PAGES = 100;
    private static final int LOAD = 4;
    private static final int CONNECTIONS = 24;
    private static final Duration DELAY = Duration.ofSeconds(1);
    private static final Duration LEASE_TIME = Duration.ofSeconds(30);

    static void run(Bench bench) throws Exception {
        try (PostgresServer postgres = PostgresServer.start();
                OpenSearchNode node = OpenSearchNode.start(bench.empty("node"));
                SlowHosts hosts =
                        new SlowHosts(HOSTS, DELAY, (host, page) -> GrowingSite.page(page, PAGES, PAGES, ""))) {
            MoreProcesses crawls = new MoreProcesses(bench, postgres, node, hosts);
            Bench.Race race = bench.race(() -> crawls.crawlWith(3), () -> crawls.crawlWith(1));
            Bench.require(hosts.mostAtOnce(), LOAD, "the load was");
            Bench.print(
                    "Three processes on OpenSearch and PostgreSQL: times as fast",
                    race.ours(),
                    "one process " + race.other(),
                    race.other().median() / race.ours().median(),
                    Target.atLeast(2.5));
        }
    }

    private double crawlWith(int count) throws Exception {
        String name = "crawl" + UUID.randomUUID().toString().replace("-", "");
        CrawlerProcess settings = new CrawlerProcess(
                node.url() + '/' + name, postgres.url(), name, LEASE_TIME, LOAD, CONNECTIONS, hosts.startUrls());
        List<Program> processes = new ArrayList<>();
        try (Appliance searches = Appliance.builder()
                .index(OpenSearchIndex.open(settings.index()))
                .build()) {
            for (int number = 0; number < count; number++) {
                processes.add(settings.start(bench.empty("process" + number)));
            }
            hosts.awaitRequests(1);
            double seconds = Bench.time(() -> {
                for (Program process : processes) {
                    process.output();
                }
            });
            SearchRequest all = SearchRequest.of(Query.allOf()).withDuplicates();
            Bench.require(
                    searches.search(all, Identity.anonymous()).total().orElseThrow(), (long) HOSTS * PAGES, "pages");
            return seconds;
        } finally {
            processes.forEach(Program::close);
        }
    }
}
