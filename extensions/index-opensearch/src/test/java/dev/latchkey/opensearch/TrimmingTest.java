package dev.latchkey.opensearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.AclEvaluator;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Selection;
import dev.latchkey.index.Visibility;
import dev.latchkey.opensearch.SimulatedCluster.Reply;
import dev.latchkey.opensearch.SimulatedCluster.Request;
import dev.latchkey.query.Query;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.Searcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each document has an ACL of its own. Ann may read every second one, and Bob all but the first two. */
class TrimmingTest extends SimulatorFixture {
    private static final int DOCUMENTS = 240;

    /** Enough for their listings to have cost as much as that of all ACLs. */
    private static final int WARMING_SEARCHES = 4;

    private OpenSearchIndex writer;

    @BeforeEach
    void fill() throws IOException {
        cluster.fault = new SimulatedSearches(cluster);
        writer = openPatient();
        for (int number = 0; number < DOCUMENTS; number++) {
            Acl.Builder acl = Acl.builder().permitUsers("owner" + number);
            if (number % 2 == 0) {
                acl.permitUsers("ann");
            }
            if (number >= 2) {
                acl.permitUsers("bob");
            }
            writer.put(document(number, acl.build()));
        }
        writer.commit();
    }

    @Test
    void laterSearchesFetchNoAclAndListOnlyAFew() throws IOException {
        OpenSearchIndex index = warm(openPatient());
        cluster.requests.clear();

        assertThat(find(index, "pay", "ann")).containsExactly(0, 2, 4);

        assertThat(bodiesWith("\"_id\":\"n")).isEmpty();
        assertThat(bodiesWith("composite")).isNotEmpty().allMatch(body -> body.contains("\"size\":101"));
    }

    @Test
    void aSearchWithFewMatchesSendsOnlyTheirAcls() {
        OpenSearchIndex index = warm(openPatient());
        cluster.requests.clear();

        assertThat(find(index, "rare", "ann")).containsExactly(8);

        assertThat(bodiesWith(accessOf(8))).isNotEmpty();
        assertThat(bodiesWith(accessOf(10))).isEmpty();
    }

    @Test
    void aReaderOfNearlyAllIsFilteredByWhatIsHidden() {
        OpenSearchIndex index = warm(openPatient());
        cluster.requests.clear();

        assertThat(find(index, "pay", "bob")).containsExactly(2, 3, 4);

        assertThat(bodiesWith(accessOf(1))).isNotEmpty();
        assertThat(bodiesWith(accessOf(100))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ann", "bob"})
    void anotherProcesssRevocationHoldsInTheNextSearch(String user) throws IOException {
        OpenSearchIndex index = warm(openPatient());
        assertThat(find(index, "pay", user)).contains(2);

        writer.putAcl(url("002"), Acl.builder().permitUsers("eve").build());
        writer.commit();

        assertThat(find(index, "pay", user)).isNotEmpty().doesNotContain(2);
        assertThat(find(warm(index), "pay", user)).isNotEmpty().doesNotContain(2);
    }

    @Test
    void aSearchAmongMoreAclsThanAreKeptIsAnswered() {
        OpenSearchIndex index = warm(open(OpenSearchIndex.builder().mostAcls(2)));

        assertThat(find(index, "pay", "ann")).containsExactly(0, 2, 4);
        assertThat(find(index, "pay", "bob")).containsExactly(2, 3, 4);
        assertThat(find(index, "pay", "eve")).isEmpty();
    }

    @Test
    void inheritedAclsBeyondThoseThatAreKeptAreDecidedAndDoNotPileUp() throws IOException {
        for (int number = 0; number < 4; number++) {
            Acl folder = Acl.builder()
                    .permitUsers(number == 1 ? "bob" : "eve")
                    .inheritance(Inheritance.CHILD_OVERRIDES)
                    .build();
            writer.putAcl(url("folder" + number), folder);
            writer.put(document(
                    number, Acl.builder().inheritFrom(SITE + "folder" + number).build()));
        }
        writer.commit();
        OpenSearchIndex index = open(OpenSearchIndex.builder().mostAcls(1));

        assertThat(find(index, "pay", "eve")).containsExactly(0, 2, 3);
        assertThat(find(index, "pay", "bob")).containsExactly(1, 4, 5);

        assertThat(cluster.requests)
                .filteredOn(request -> request.is("point_in_time"))
                .extracting(Request::method)
                .containsExactly("POST", "POST", "DELETE");
    }

    @Test
    void aListOfAllAclsThatIsMissingFromItsAnswerFailsTheSearch() {
        answerSearches(
                body -> body.contains("composite")
                        && body.contains("\"field\":\"access\"")
                        && body.contains("\"query\":{\"match_all\""),
                Reply.of(200, SimulatedCluster.ALL_SHARDS));

        assertThatExceptionOfType(UncheckedIOException.class)
                .isThrownBy(() -> warm(openPatient()))
                .withMessageContaining("without the values of access");
    }

    @Test
    void aFilterThatIsTooLargeForTheServerFailsTheSearchAndNamesTheLimit() {
        String permitted = accessOf(100);
        answerSearches(body -> body.contains(permitted), Reply.of(413, ""));

        assertThatExceptionOfType(UncheckedIOException.class)
                .isThrownBy(() -> find(openPatient(), "pay", "ann"))
                .withMessageContaining("http.max_content_length");
    }

    @Test
    void aKeptFilterDoesNotHoldAnEvaluatorThatTheGraphHasLetGo() throws IOException {
        OpenSearchIndex index = warm(openPatient());
        WeakReference<AclEvaluator> evaluator = searchAsBob(index);
        try (IndexSnapshot snapshot = index.snapshot()) {
            // The graph keeps an evaluator for each 16 MB of heap.
            for (long other = 0; other <= Runtime.getRuntime().maxMemory() >> 24; other++) {
                snapshot.acls().evaluatorFor(Identity.user("other" + other), 1);
            }

            System.gc();

            assertThat(evaluator.get()).isNull();
        }
    }

    private static WeakReference<AclEvaluator> searchAsBob(OpenSearchIndex index) throws IOException {
        try (IndexSnapshot snapshot = index.snapshot()) {
            AclEvaluator evaluator = snapshot.acls().evaluatorFor(Identity.user("bob"), 1);
            Visibility permitted = new Visibility(true, evaluator, Set.of(Decision.PERMIT), Set.of(), match -> false);
            assertThat(snapshot.isEmpty(new Selection(Query.allOf(), permitted, false)))
                    .isFalse();
            return new WeakReference<>(evaluator);
        }
    }

    private void answerSearches(Predicate<String> bodies, Reply reply) {
        SimulatedCluster.Fault usual = cluster.fault;
        cluster.fault = request ->
                request.is("/_search") && bodies.test(request.body()) ? Optional.of(reply) : usual.on(request);
    }

    private static OpenSearchIndex warm(OpenSearchIndex index) {
        IntStream.range(0, WARMING_SEARCHES).forEach(time -> find(index, "pay", "ann"));
        return index;
    }

    private String accessOf(int number) {
        return cluster.fieldsOf(SITE + "%03d".formatted(number))
                .path(Fields.ACCESS)
                .asText();
    }

    private List<String> bodiesWith(String text) {
        return cluster.requests.stream()
                .map(Request::body)
                .filter(body -> body.contains(text))
                .toList();
    }

    /** The numbers of the first three hits, which the simulator gives in the order of their URLs. */
    private static List<Integer> find(OpenSearchIndex index, String word, String user) {
        try (Searcher searcher = Searcher.builder().build(index)) {
            return searcher.search(SearchRequest.of(word).withDuplicates(), Identity.user(user)).hits().stream()
                    .limit(3)
                    .map(hit -> Integer.valueOf(hit.url().substring(SITE.length())))
                    .toList();
        }
    }

    private static Document document(int number, Access access) {
        return Document.builder(SITE + "%03d".formatted(number), access)
                .text(number == 8 || number == 9 ? "pay rare" : "pay")
                .build();
    }
}
