package dev.latchkey.opensearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.access.Identity;
import dev.latchkey.opensearch.SimulatedCluster.Reply;
import dev.latchkey.opensearch.SimulatedCluster.Request;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.Searcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadsTest extends SimulatorFixture {
    /** The second column is what tells one step of a search from the others. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            point_in_time | ""        | 200 | {'_shards':{'successful':2,'failed':0}}                  | only 2 of 3 shards
            _search       | members   | 200 | {'_shards':{'successful':2,'failed':1}}                  | only 2 of 3 shards
            _search       | composite | 200 | {'_shards':{'successful':2,'failed':0}}                  | only 2 of 3 shards
            _search       | _score    | 200 | {'timed_out':true,'_shards':{'successful':3,'failed':0}} | ran out of time
            _search       | members   | 200 | {}                                                       | only 0 of 3 shards
            _search       | _score    | 429 | {}                                                       | answers 429
            _mget         | ""        | 200 | {'docs':[{'error':{'type':'no_shard_available'}}]}       | cannot read a record
            _mget         | ""        | 503 | {}                                                       | answers 503
            """)
    void aSearchFailsRatherThanUsePartOfAnAnswer(
            String operation, String step, int status, String body, String message) {
        OpenSearchIndex index = openPatient();
        cluster.fault = request -> Optional.of(Reply.of(status, body))
                .filter(any -> request.is(operation) && request.body().contains(step));

        assertThatExceptionOfType(UncheckedIOException.class)
                .isThrownBy(() -> search(index))
                .withMessageContaining(message);
        cluster.recover();
        search(index);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            400 | {'type':'query_shard_exception','caused_by':{'type':'too_many_clauses'}}
            500 | {'type':'too_many_nested_clauses'}
            """)
    void aQueryWithTooManyClausesIsKnownByTheTypeOfAShardsError(int status, String shardError) {
        OpenSearchIndex index = openPatient();
        String body = "{'error':{'type':'search_phase_execution_exception','failed_shards':[{'reason':%s}]}}";
        cluster.answer("_search", Reply.of(status, body.formatted(shardError)));

        assertThatIllegalArgumentException().isThrownBy(() -> search(index)).withMessageContaining("max_clause_count");
    }

    @Test
    void anErrorThatOnlyQuotesTheClauseLimitIsNotTakenForIt() {
        OpenSearchIndex index = openPatient();
        cluster.answer("_search", Reply.error(400, "query_shard_exception", "no field maxClauseCount"));

        assertThatExceptionOfType(UncheckedIOException.class).isThrownBy(() -> search(index));
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 403, 429, 500, 503})
    void theErrorInARefusalIsReadWhateverItsStatusAndHeaders(int status) {
        OpenSearchIndex index = openPatient();
        String body = Reply.error(status, "some_exception", "größer").body();
        Map<String, String> headers = Map.of("Warning", "299 OpenSearch \"deprecated\"", "Latchkey-Status", "200");
        cluster.answer("_search", new Reply(status, body, headers));

        assertThatExceptionOfType(UncheckedIOException.class)
                .isThrownBy(() -> search(index))
                .withMessageContaining("answers " + status + " (some_exception: größer)");
    }

    @Test
    void aSilentServerFailsTheSearch() {
        openPatient();
        OpenSearchIndex index = open(OpenSearchIndex.builder().timeout(Duration.ofMillis(900)));
        CountDownLatch end = new CountDownLatch(1);
        cluster.fault = request -> {
            end.await();
            return Optional.empty();
        };

        assertThatExceptionOfType(UncheckedIOException.class)
                .isThrownBy(() -> search(index))
                .withMessageContaining("does not answer");
        end.countDown();
    }

    @Test
    void searchesShareAPointInTimeUntilAnyoneCommitsAndLeaveNoneBehind() throws IOException {
        OpenSearchIndex reader = openPatient();
        OpenSearchIndex writer = openPatient();

        search(reader);
        search(reader);
        assertThat(pointsInTime()).containsExactly("POST");
        writer.put(page("a"));
        writer.commit();
        search(reader);
        reader.close();

        assertThat(pointsInTime()).containsExactly("POST", "POST", "DELETE", "DELETE");
    }

    @Test
    void aPointInTimeThatOpenedDuringACommitIsNotUsed() {
        OpenSearchIndex reader = openPatient();
        OpenSearchIndex writer = openPatient();
        AtomicBoolean committed = new AtomicBoolean();
        cluster.fault = request -> {
            if (request.is("point_in_time") && !committed.getAndSet(true)) {
                writer.put(page("a"));
                writer.commit();
            }
            return Optional.empty();
        };

        search(reader);

        assertThat(pointsInTime()).containsExactly("POST", "DELETE", "POST");
    }

    @Test
    void aUsersGroupsAreLookedUpOnceForEachCommit() throws IOException {
        OpenSearchIndex index = openPatient();

        search(index);
        search(index);
        index.put(page("a"));
        index.commit();
        search(index);

        assertThat(cluster.requests)
                .filteredOn(request -> request.is("_search") && request.body().contains("members"))
                .as("the user's own, and those with unknown members, in each of two commits")
                .hasSize(4);
    }

    private List<String> pointsInTime() {
        return cluster.requests.stream()
                .filter(request -> request.is("point_in_time"))
                .map(Request::method)
                .toList();
    }

    private static void search(OpenSearchIndex index) {
        try (Searcher searcher = Searcher.builder().build(index)) {
            searcher.search(SearchRequest.of("pay"), Identity.user("ann"));
        }
    }
}
