package dev.latchkey.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.rig.OpenSearchNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.file.PathUtils;

/** Puts the same secure documents into OpenSearch and into Lucene, once, and searches both. */
final class RemoteIndex {
    private static final int DOCUMENTS = 50_000;
    private static final int WORDS = 500;
    private static final int ACLS = 5_000;
    private static final int TEAMS = 10;
    private static final int SEARCHES = 100;
    private static final int FIRST_RARE_RANK = 20_000;
    private static final Identity READER = Identity.user("ann").inGroups("team0");

    private RemoteIndex() {}

    static void run(Bench bench) throws Exception {
        Path folder = bench.empty("lucene");
        try (OpenSearchNode node = OpenSearchNode.start(bench.empty("node"));
                Appliance remote = Appliance.builder()
                        .index(OpenSearchIndex.builder().shards(3).open(node.url() + "/documents"))
                        .build();
                Appliance local =
                        Appliance.builder().index(LuceneIndex.open(folder)).build()) {
            Bench.Race filling = Bench.race(1, () -> fill(remote), () -> fill(local));
            Bench.print(
                    "50,000 documents into OpenSearch: times as long (one run)",
                    "%s; %d MB".formatted(filling.ours(), sizeOf(node.url() + "/documents") / 1_000_000),
                    "Lucene %s; %d MB".formatted(filling.other(), PathUtils.sizeOfDirectory(folder) / 1_000_000),
                    filling.ours().median() / filling.other().median(),
                    Target.NONE);
            compare(remote, local, "common", 1);
            compare(remote, local, "rare", FIRST_RARE_RANK);
        }
    }

    private static double fill(Appliance appliance) throws Exception {
        Words words = new Words(4);
        return Bench.time(() -> appliance.update(changes -> {
            for (int number = 0; number < DOCUMENTS; number++) {
                Acl acl = Acl.builder()
                        .permitUsers("owner" + number % ACLS)
                        .permitGroups("team" + number % TEAMS)
                        .build();
                changes.put(Document.builder("docs://files/" + number, acl)
                        .title(words.next(5))
                        .text(words.next(WORDS))
                        .build());
            }
        }));
    }

    /** The first round only warms up. */
    private static void compare(Appliance remote, Appliance local, String kind, int firstRank) throws Exception {
        Bench.race(SEARCHES, searches(remote, firstRank), searches(local, firstRank));
        Bench.Race race = Bench.race(SEARCHES, searches(remote, firstRank), searches(local, firstRank));
        for (int rank = firstRank; rank < firstRank + SEARCHES; rank++) {
            Bench.require(hitsOf(remote, rank).size(), hitsOf(local, rank).size(), "hits:");
        }
        Bench.print(
                "Search of those, 10% readable, " + kind + " terms, median: times as long",
                race.ours(),
                "Lucene " + race.other(),
                race.ours().median() / race.other().median(),
                Target.NONE);
    }

    private static Bench.Side searches(Appliance appliance, int firstRank) {
        AtomicInteger rank = new AtomicInteger(firstRank);
        return () -> Bench.time(() -> hitsOf(appliance, rank.getAndIncrement()));
    }

    private static List<?> hitsOf(Appliance appliance, int rank) {
        return appliance.search(Words.ofRank(rank), READER).hits();
    }

    private static long sizeOf(String index) throws IOException {
        get(index + "/_flush");
        return get(index + "/_stats/store")
                .at("/_all/primaries/store/size_in_bytes")
                .asLong();
    }

    private static JsonNode get(String url) throws IOException {
        try (InputStream reply =
                URI.create(url).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return new JsonMapper().readTree(reply);
        }
    }
}
