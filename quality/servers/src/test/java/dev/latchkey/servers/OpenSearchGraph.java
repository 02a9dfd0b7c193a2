package dev.latchkey.servers;

import static java.util.Comparator.comparingDouble;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.index.Embedding;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Neighbour;
import dev.latchkey.index.SecureMatch;
import dev.latchkey.index.Selection;
import dev.latchkey.index.VectorStore;
import dev.latchkey.index.Visibility;
import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.query.Query;
import dev.latchkey.rig.OpenSearchNode;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * Searches an index with a graph on a real node, and compares the neighbours with the true ones. Ann may read the documents with even
 * numbers, which are enough for a walk. Cy may read twelve. Part of {@link OpenSearchIT}.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OpenSearchGraph {
    private static final String SITE = "test://docs/";
    private static final int DOCUMENTS = 2_800;
    private static final int DIMENSIONS = 4;
    private static final int PAGE = 10;

    private final OpenSearchNode node;
    private final RemoteIndex remote;
    private final Random random = new Random(1);
    private final Embedding target = randomVector();
    private final List<List<VectorStore.Entry>> passages = new ArrayList<>();
    private OpenSearchIndex index;

    OpenSearchGraph(OpenSearchNode node) {
        this.node = node;
        this.remote = new RemoteIndex(node);
    }

    @BeforeAll
    void embedTwoPassagesOfEach() throws IOException {
        index = remote.open(OpenSearchIndex.builder().vectorGraph());
        VectorStore store = index.vectors("model", url -> true);
        List<Document> documents =
                IntStream.range(0, DOCUMENTS).mapToObj(OpenSearchGraph::page).toList();
        for (Document document : documents) {
            index.put(document);
        }
        index.commit();

        for (int number = 0; number < DOCUMENTS; number++) {
            passages.add(List.of(
                    new VectorStore.Entry(0, 3, "one", randomVector()),
                    new VectorStore.Entry(4, 7, "two", randomVector())));
            store.put(store.read(documents.get(number).url()).orElseThrow(), passages.get(number));
        }
        store.commit();
    }

    @AfterAll
    void closeIndex() throws IOException {
        index.close();
    }

    @Test
    void aReaderOfFewDocumentsGetsAFullPageWithoutAWalk() throws IOException {
        long walks = walks();

        assertAreNearestOf(OpenSearchGraph::cyReads, nearest("cy", Query.allOf(), match -> true));

        assertThat(walks()).isEqualTo(walks);
    }

    @Test
    void oneWalkFillsAPageWithTheReadersNearest() throws IOException {
        long requestsWithoutAWalk = requestsOfAnnsSearch(Query.hasMetadata("status"));
        long walks = walks();

        assertThat(requestsOfAnnsSearch(Query.allOf())).isLessThanOrEqualTo(requestsWithoutAWalk);
        assertThat(walks()).isGreaterThan(walks);
    }

    @Test
    void aFilterOnMetadataAppliesAmongManyDocuments() throws IOException {
        Query drafts = Query.metadataEquals("status", "draft");

        assertAreNearestOf(
                number -> annReads(number) && !isDraft(number), nearest("ann", Query.not(drafts), match -> true));
        assertAreNearestOf(number -> annReads(number) && isDraft(number), nearest("ann", drafts, match -> true));
    }

    @Test
    void patternsAndChecksApplyInsideTheWalk() throws IOException {
        Set<String> best = Set.copyOf(nearestOf(OpenSearchGraph::annReads, 300).stream()
                .map(neighbour -> neighbour.url().toString())
                .toList());
        IntPredicate others = number -> annReads(number) && !best.contains(SITE + number);

        assertAreNearestOf(others, nearest("ann", Query.matching(url -> !best.contains(url)), match -> true));
        assertAreNearestOf(others, nearest("ann", Query.allOf(), match -> !best.contains(match.url())));
    }

    private List<Neighbour> nearest(String user, Query query, Predicate<SecureMatch> check) throws IOException {
        try (IndexSnapshot snapshot = index.snapshot()) {
            Visibility visibility = new Visibility(
                    true,
                    snapshot.acls().evaluatorFor(Identity.user(user), 1),
                    Set.of(),
                    Set.of(Decision.PERMIT),
                    check);
            return snapshot.nearest(new Selection(query, visibility, false), target, PAGE);
        }
    }

    private void assertAreNearestOf(IntPredicate documents, List<Neighbour> found) {
        List<Neighbour> expected = nearestOf(documents, PAGE);
        assertThat(found)
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("similarity")
                .isEqualTo(expected);
        assertThat(found)
                .zipSatisfy(
                        expected,
                        (actual, right) ->
                                assertThat(actual.similarity()).isCloseTo(right.similarity(), within(1e-6f)));
    }

    private List<Neighbour> nearestOf(IntPredicate documents, int limit) {
        return IntStream.range(0, DOCUMENTS)
                .filter(documents)
                .mapToObj(number -> passages.get(number).stream()
                        .map(passage -> new Neighbour(
                                Url.of(SITE + number), passage.start(), passage.end(), cosineTo(passage.embedding())))
                        .max(comparingDouble(Neighbour::similarity))
                        .orElseThrow())
                .sorted(Neighbour.NEAREST_FIRST)
                .limit(limit)
                .toList();
    }

    private float cosineTo(Embedding other) {
        return (float) IntStream.range(0, DIMENSIONS)
                .mapToDouble(place -> target.vector()[place] * other.vector()[place])
                .sum();
    }

    private long walks() throws IOException {
        return statistic("/_plugins/_knn/stats", "knn_query_with_filter_requests");
    }

    /** Requests, and not the shards' queries: how many shards a request skips depends on which answers first. */
    private long searchRequests() throws IOException {
        return statistic("/_nodes/usage", "search_action");
    }

    /** Counts a second search, since the first also loads what the snapshots share. */
    private long requestsOfAnnsSearch(Query query) throws IOException {
        assertAreNearestOf(OpenSearchGraph::annReads, nearest("ann", query, match -> true));
        long before = searchRequests();
        nearest("ann", query, match -> true);
        return searchRequests() - before;
    }

    private long statistic(String path, String name) throws IOException {
        return new JsonMapper()
                .readTree(new RemoteIndex(node.url()).send("GET", path))
                .findValue(name)
                .asLong();
    }

    private Embedding randomVector() {
        float[] numbers = new float[DIMENSIONS];
        for (int place = 0; place < DIMENSIONS; place++) {
            numbers[place] = (float) random.nextGaussian();
        }
        return Embedding.of("model", numbers).orElseThrow();
    }

    private static boolean annReads(int number) {
        return number % 2 == 0;
    }

    private static boolean cyReads(int number) {
        return number < 12;
    }

    private static boolean isDraft(int number) {
        return number % 5 == 0;
    }

    private static Document page(int number) {
        Acl.Builder readers = Acl.builder().permitUsers(annReads(number) ? "ann" : "bob");
        return Document.builder(SITE + number, (cyReads(number) ? readers.permitUsers("cy") : readers).build())
                .title("Page")
                .text("one two")
                .metadata("status", isDraft(number) ? "draft" : "final")
                .build();
    }
}
