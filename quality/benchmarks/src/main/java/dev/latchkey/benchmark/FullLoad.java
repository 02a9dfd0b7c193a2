package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.rig.SlowHosts;
import java.time.Duration;

/** Crawls servers that take their time, where the host load alone should set the pace. */
final class FullLoad {
    private static final int HOSTS = 10;
    private static final int PAGES = 400;
    private static final int LOAD = 4;
    private static final Duration DELAY = Duration.ofMillis(100);
    private static final int LINKS = 20;

    private FullLoad() {}

    static void run(Bench bench) throws Exception {
        try (SlowHosts hosts = new SlowHosts(HOSTS, DELAY, (host, page) -> GrowingSite.page(page, PAGES, LINKS, ""))) {
            double allowed = PAGES * DELAY.toMillis() / 1_000.0 / LOAD;
            Samples took = bench.race(() -> crawl(bench, hosts), () -> allowed).ours();
            Bench.require(hosts.mostAtOnce(), LOAD, "the load was");
            Bench.print(
                    "10 hosts, 100 ms a reply, host load 4: share of the rate allowed",
                    Math.round(HOSTS * PAGES / took.median()) + " pages a second",
                    Math.round(HOSTS * PAGES / allowed),
                    allowed / took.median(),
                    Target.atLeast(0.9));
        }
    }

    private static double crawl(Bench bench, SlowHosts hosts) throws Exception {
        ApplianceBuilder builder = Appliance.builder().index(LuceneIndex.open(bench.empty("data")));
        hosts.startUrls().forEach(builder::startAt);
        try (Appliance appliance = builder.build()) {
            return Bench.time(() -> Bench.require(appliance.crawlOnce().indexed(), (long) HOSTS * PAGES, "pages"));
        }
    }
}
