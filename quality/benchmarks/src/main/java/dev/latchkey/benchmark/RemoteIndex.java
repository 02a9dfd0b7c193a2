package dev.latchkey.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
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
import java.util.function.IntFunction;
import org.apache.commons.io.file.PathUtils;

/** Searches secure documents on OpenSearch, and the same documents made public on the same node. */
final class RemoteIndex {
    private static final int DOCUMENTS = 50_000;
    private static final int WORDS = 500;
    private static final int ACLS = 5_000;
    private static final int TEAMS = 10;
    private static final int SEARCHES = 100;
    private static final int COMMITS = 20;
    private static final int FIRST_RARE_RANK = 20_000;
    private static final Identity READER = Identity.user("ann").inGroups("team0");

    private RemoteIndex() {}

    static void run(Bench bench) throws Exception {
        Path folder = bench.empty("lucene");
        try (OpenSearchNode node = OpenSearchNode.start(bench.empty("node"));
                Appliance remote = open(node, "documents");
                Appliance madePublic = open(node, "public");
                Appliance local =
                        Appliance.builder().index(LuceneIndex.open(folder)).build()) {
            Bench.Race filling =
                    Bench.race(1, () -> fill(remote, RemoteIndex::aclOf), () -> fill(local, RemoteIndex::aclOf));
            Bench.print(
                    "50,000 documents into OpenSearch: times as long (one run)",
                    "%s; %d MB".formatted(filling.ours(), sizeOf(node.url() + "/documents") / 1_000_000),
                    "Lucene %s; %d MB".formatted(filling.other(), PathUtils.sizeOfDirectory(folder) / 1_000_000),
                    filling.ours().median() / filling.other().median(),
                    Target.NONE);
            fill(madePublic, number -> Access.PUBLIC);
            compare(remote, madePublic, "common", 1);
            compare(remote, madePublic, "rare", FIRST_RARE_RANK);
            compareAfterCommits(remote, madePublic);
            requireAsManyHits(remote, local, 1);
            requireAsManyHits(remote, local, FIRST_RARE_RANK);
        }
    }

    private static Appliance open(OpenSearchNode node, String name) {
        return Appliance.builder()
                .index(OpenSearchIndex.builder().shards(3).open(node.url() + '/' + name))
                .build();
    }

    private static Access aclOf(int number) {
        return Acl.builder()
                .permitUsers("owner" + number % ACLS)
                .permitGroups("team" + number % TEAMS)
                .build();
    }

    private static double fill(Appliance appliance, IntFunction<Access> access) throws Exception {
        Words words = new Words(4);
        return Bench.time(() -> appliance.update(changes -> {
            for (int number = 0; number < DOCUMENTS; number++) {
                changes.put(Document.builder("docs://files/" + number, access.apply(number))
                        .title(words.next(5))
                        .text(words.next(WORDS))
                        .build());
            }
        }));
    }

    /** The first round only warms up. It has other terms, so that the server has no answer of the second in its cache. */
    private static void compare(Appliance secure, Appliance madePublic, String kind, int firstRank) throws Exception {
        Bench.race(SEARCHES, searches(secure, firstRank + SEARCHES), searches(madePublic, firstRank + SEARCHES));
        print(
                "Secure search of those, 10% readable, " + kind + " terms, median",
                Bench.race(SEARCHES, searches(secure, firstRank), searches(madePublic, firstRank)),
                Target.atMost(2));
    }

    private static void compareAfterCommits(Appliance secure, Appliance madePublic) throws Exception {
        print(
                "The first such search after a commit, common terms, median",
                Bench.race(COMMITS, searchesAfterCommits(secure), searchesAfterCommits(madePublic)),
                Target.NONE);
    }

    private static void print(String work, Bench.Race race, Target target) {
        Bench.print(
                work + ": times as long",
                race.ours(),
                "public " + race.other(),
                race.ours().median() / race.other().median(),
                target);
    }

    private static Bench.Side searches(Appliance appliance, int firstRank) {
        AtomicInteger rank = new AtomicInteger(firstRank);
        return () -> Bench.time(() -> hitsOf(appliance, rank.getAndIncrement()));
    }

    private static Bench.Side searchesAfterCommits(Appliance appliance) {
        Bench.Side searches = searches(appliance, 1);
        return () -> {
            appliance.put(
                    Document.builder("docs://news/", Access.PUBLIC).text("news").build());
            return searches.seconds();
        };
    }

    private static void requireAsManyHits(Appliance remote, Appliance local, int firstRank) {
        for (int rank = firstRank; rank < firstRank + SEARCHES; rank++) {
            Bench.require(hitsOf(remote, rank).size(), hitsOf(local, rank).size(), "hits:");
        }
    }

    /** The same reader searches both sides, since an anonymous search would also count its matches. */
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
