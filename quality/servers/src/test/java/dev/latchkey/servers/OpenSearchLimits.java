package dev.latchkey.servers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Query;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.testkit.Sight;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What is larger than the server takes at once, and what is refused. Part of {@link OpenSearchIT}. */
abstract class OpenSearchLimits {
    private static final Identity ANN = Identity.user("ann");

    private final RemoteIndex remote;

    OpenSearchLimits(RemoteIndex remote) {
        this.remote = remote;
    }

    @Test
    void trimsWithMorePermittedAclsThanATermsQueryTakesAndThanAreKept() {
        int permitted = 65_600;
        OpenSearchIndex index = remote.open(OpenSearchIndex.builder().mostAcls(60_000));
        try (Appliance appliance = Appliance.builder().index(index).build()) {
            appliance.update(changes -> {
                IntStream.range(0, permitted).forEach(number -> changes.put(pageFor("ann", number)));
                IntStream.range(0, 100).forEach(number -> changes.put(pageFor("bob", number)));
            });

            SearchResults results = appliance.search(
                    SearchRequest.of("pay").withDuplicates().withTotal().withFacets(Facet.host()), ANN);

            assertThat(results.total()).hasValue(permitted);
            assertThat(results.facets().get(Facet.host())).containsExactly(new Facet.Count("ann", permitted));
            assertThat(results.hits()).hasSize(10).allMatch(hit -> hit.url().startsWith("test://ann/"));
        }
    }

    @Test
    void findsMoreGroupsOfOneUserThanAPageHolds() throws IOException {
        int groups = 5_010;
        try (Appliance appliance = remote.appliance()) {
            appliance.update(changes -> IntStream.range(0, groups)
                    .forEach(
                            number -> changes.putGroup(Principal.group("g" + number), List.of(Principal.user("ann")))));

            assertThat(groupsOfAnn()).isEqualTo(groups);
        }
    }

    /** The tests' JVM has a heap of 256 MB. */
    @Test
    void thirtyTwoSearchesOfLongDocumentsFitInTheHeap() throws Exception {
        String text = " The operator\u2019s duty is to inspect the valve before each shift.".repeat(37_000);
        ExecutorService threads = Executors.newFixedThreadPool(32);
        try (Appliance appliance = remote.appliance()) {
            for (int number = 0; number < 2; number++) {
                appliance.put(Document.builder("test://docs/" + number, Access.PUBLIC)
                        .text("manual " + number + text)
                        .build());
            }
            Callable<SearchResults> search = () -> appliance.search("manual", Identity.anonymous());

            for (Future<SearchResults> results : threads.invokeAll(Collections.nCopies(32, search))) {
                assertThat(results.get()).hasSize(2);
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void aSearchPastALimitIsRefusedByItsNameButNeverForItsAcls() {
        OpenSearchIndex index =
                remote.open(OpenSearchIndex.builder().mostAcls(3).mostUrlTests(2));
        try (Appliance appliance = Appliance.builder().index(index).build()) {
            SearchRequest byPattern = SearchRequest.of("pay")
                    .narrowedTo(Query.matching(url -> true))
                    .withTotal();
            appliance.put(pageFor("ann", 1), pageFor("ann", 2));
            assertThat(appliance.search(byPattern, ANN).hits()).isNotEmpty();

            appliance.put(pageFor("ann", 3));
            assertThat(Sight.of(appliance, ANN).urls()).hasSize(3);
            assertThatExceptionOfType(UncheckedIOException.class)
                    .isThrownBy(() -> appliance.search(byPattern, ANN))
                    .withMessageContaining("mostUrlTests of 2");

            appliance.put(pageFor("ann", 4));
            assertThat(appliance.search(SearchRequest.of("pay").withDuplicates(), ANN))
                    .hasSize(4);

            for (int words : List.of(400, 1_100)) {
                Query tooLong = new Query.AnyOf(IntStream.range(0, words)
                        .mapToObj(number -> Query.phrase("w" + number))
                        .toList());
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> appliance.search(SearchRequest.of(tooLong), ANN))
                        .withMessageContaining("max_clause_count");
            }
            String typed =
                    IntStream.range(0, 400).mapToObj(number -> "w" + number).collect(joining(" "));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> appliance.search(typed, Identity.anonymous()))
                    .withMessageContaining("max_clause_count");
        }
    }

    private int groupsOfAnn() throws IOException {
        try (OpenSearchIndex index = remote.open();
                IndexSnapshot snapshot = index.snapshot()) {
            return snapshot.groupsListing(List.of(Principal.user("ann"))).size();
        }
    }

    /** No two have the same ACL. */
    private static Document pageFor(String user, int number) {
        Acl acl = Acl.builder().permitUsers(user, "owner" + number).build();
        return Document.builder("test://" + user + '/' + number, acl)
                .title("pay")
                .build();
    }
}
