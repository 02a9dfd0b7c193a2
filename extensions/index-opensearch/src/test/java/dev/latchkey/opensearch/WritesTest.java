package dev.latchkey.opensearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.opensearch.SimulatedCluster.Reply;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WritesTest extends SimulatorFixture {
    private static final Reply BUSY = Reply.error(429, "rejected_execution_exception", "the queue is full");

    @Test
    void sendsAgainOnlyTheItemThatWasTurnedAway() throws IOException {
        OpenSearchIndex index = openPatient();
        AtomicInteger refusals = new AtomicInteger(2);
        cluster.itemFault =
                url -> Optional.of(BUSY).filter(busy -> url.endsWith("b") && refusals.getAndDecrement() > 0);

        index.put(page("a"));
        index.put(page("b"));
        index.put(page("c"));
        index.commit();

        assertThat(cluster.events).containsExactly(SITE + "a", SITE + "c", SITE + "b", "refresh", "epoch");
    }

    @ParameterizedTest
    @CsvSource({"_bulk, 429", "_bulk, 503", "_bulk, 0", "_mget, 502", "_refresh, 500"})
    void retriesWhileTheServerIsBusyOrAway(String operation, int status) throws IOException {
        OpenSearchIndex index = openPatient();
        Reply failure = status == 0 ? Reply.HANG_UP : Reply.of(status, "<html>Later</html>");
        AtomicInteger left = new AtomicInteger(2);
        cluster.fault =
                request -> Optional.of(failure).filter(any -> request.is(operation) && left.getAndDecrement() > 0);

        index.put(page("a"));
        index.commit();

        assertThat(left).hasValueLessThan(0);
        assertThat(cluster.events).containsExactly(SITE + "a", "refresh", "epoch");
    }

    @Test
    void aFullBufferTakesNoMoreAndLosesNothingThatItTook() throws IOException {
        OpenSearchIndex index = openImpatient();
        cluster.answer("_bulk", BUSY);
        int taken = 0;
        int refused = 0;

        for (int number = 0; number < 2_005; number++) {
            try {
                index.put(page("p" + number));
                taken++;
            } catch (IOException e) {
                assertThat(e).hasMessageContaining("429").hasMessageContaining("patience");
                refused++;
            }
        }
        cluster.recover();
        index.commit();

        assertThat(taken).as("two batches").isEqualTo(2_000);
        assertThat(refused).isEqualTo(5);
        assertThat(cluster.storedUrls()).hasSize(taken);
    }

    @Test
    void eachOfManyThreadsFindsItsWriteStoredWhenItsCommitReturns() throws Exception {
        OpenSearchIndex index = openPatient();
        List<Callable<Boolean>> writers = IntStream.range(0, 40)
                .<Callable<Boolean>>mapToObj(number -> () -> {
                    index.put(page("p" + number));
                    index.commit();
                    List<String> events = List.copyOf(cluster.events);
                    int written = events.indexOf(SITE + "p" + number);
                    return written >= 0 && written < events.lastIndexOf("epoch");
                })
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(8);
        try {
            for (Future<Boolean> shown : threads.invokeAll(writers)) {
                assertThat(shown.get()).isTrue();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    void aWriteWhoseAnswerWasLostIsNotTakenForAbsent() throws IOException {
        OpenSearchIndex index = openImpatient();
        cluster.fault = request -> {
            Reply usual = cluster.serve(request);
            return Optional.of(request.is("_bulk") ? Reply.HANG_UP : usual);
        };
        index.put(page("a"));
        assertThatIOException().isThrownBy(index::commit);
        assertThat(cluster.storedUrls()).hasSize(1);
        cluster.recover();

        index.remove(Url.of(SITE + "a"));
        index.commit();

        assertThat(cluster.storedUrls()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            _bulk    | {'items':[]}                                             | 0 of 1 records
            _bulk    | {'items':[{}]}                                           | answers 0
            _mget    | {'docs':[{'error':{'type':'no_shard_available'}}]}       | cannot read a record
            _refresh | {'_shards':{'total':3,'successful':2,'failed':0}}        | did not refresh every shard
            _refresh | {'_shards':{'total':6,'successful':5,'failed':1}}        | did not refresh every shard
            """)
    void aSuccessThatIsIncompleteFailsTheCommit(String operation, String body, String message) throws IOException {
        OpenSearchIndex index = openImpatient();
        cluster.answer(operation, Reply.of(200, body));
        index.put(page("a"));

        assertThatIOException().isThrownBy(index::commit).withMessageContaining(message);
        cluster.recover();
        index.commit();

        assertThat(cluster.events).containsExactly(SITE + "a", "refresh", "epoch");
    }

    /** A refresh counts copies, so three shards with a replica each give the same sums in both cases. */
    @Test
    void aCommitToleratesMissingReplicasButNotAMissingShard() throws IOException {
        OpenSearchIndex index = openImpatient();
        AtomicInteger shardsUp = new AtomicInteger(2);
        cluster.fault = request -> {
            String sums = "{'_shards':{'total':%d,'successful':%d,'failed':0}}";
            if (request.is("_refresh")) {
                return Optional.of(Reply.of(200, sums.formatted(6, 4)));
            }
            return Optional.of(Reply.of(200, sums.formatted(3, shardsUp.get()))).filter(any -> request.is("_count"));
        };
        index.put(page("a"));

        assertThatIOException().isThrownBy(index::commit).withMessageContaining("did not refresh every shard");
        assertThat(cluster.events).doesNotContain("epoch");
        shardsUp.set(3);
        index.commit();

        assertThat(cluster.events).endsWith("epoch");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 3})
    void ofTwoWritersThatRaceTheHigherFencingTokenWins(long token) throws IOException {
        OpenSearchIndex slow = openPatient();
        OpenSearchIndex quick = openPatient();
        beforeNextWrite(() -> {
            quick.at(2).remove(Url.of(SITE + "a"));
            quick.commit();
        });

        slow.at(token).put(page("a"));
        slow.commit();

        assertThat(slow.get(Url.of(SITE + "a")).isPresent()).isEqualTo(token > 2);
    }

    @Test
    void theCommitNumberIsTheHighestThatAnyProcessGave() throws IOException {
        OpenSearchIndex slow = openPatient();
        OpenSearchIndex quick = openPatient();
        beforeNextWrite(() -> quick.commit(9));

        slow.commit(7);
        slow.put(page("a"));
        slow.commit();

        assertThat(openPatient().commitNumber()).isEqualTo(9);
    }

    @Test
    void aCommitWithNothingNewWritesNothing() throws IOException {
        OpenSearchIndex index = openPatient();
        index.commit(3);
        cluster.events.clear();

        index.commit(3);
        index.commit();

        assertThat(cluster.events).isEmpty();
    }

    @Test
    void aBatchOfPutsTakesOneReadOfItsRecordsAndOneWrite() throws IOException {
        OpenSearchIndex index = openPatient();
        cluster.requests.clear();

        for (int number = 0; number < 500; number++) {
            index.put(page("p" + number));
        }
        index.commit(1);

        assertThat(cluster.requests)
                .extracting(request -> request.path().replace("/docs/_", ""))
                .as("with the epoch read before, and advanced after")
                .containsExactly("mget", "mget", "bulk", "refresh", "mget", "bulk");
    }

    @Test
    void theOriginalIsStoredOnlyIfTheHookChangedTheDocument() throws IOException {
        OpenSearchIndex index = openPatient();
        StoredDocument redacted =
                new StoredDocument(page("a").toBuilder().text("redacted").build(), page("a"));

        index.write(new IndexChange.PutDocument(Source.CRAWL, redacted, Notes.NONE, Set.of()));
        index.put(page("b"));
        index.write(new IndexChange.Rederive(url("a")));
        index.commit();
        index.write(new IndexChange.Rederive(url("a")));

        assertThat(index.stored(url("a"))).contains(redacted);
        assertThat(cluster.fieldsOf(SITE + "a").toString()).doesNotContain("pay");
        assertThat(cluster.fieldsOf(SITE + "b").has(Fields.ORIGINAL)).isFalse();
    }

    @Test
    void rederivingDoesNotUndoAnotherProcesssWrite() throws IOException {
        OpenSearchIndex slow = openPatient();
        OpenSearchIndex quick = openPatient();
        Document newer = page("a").toBuilder().text("newer").build();
        slow.put(page("a"));
        slow.commit();
        beforeNextWrite(() -> {
            quick.put(newer);
            quick.commit();
        });

        slow.write(new IndexChange.Rederive(url("a")));
        slow.commit();

        assertThat(slow.get(url("a"))).contains(newer);
    }

    @Test
    void whatGovernsADocumentIsShownToSearchesBeforeTheDocumentIsWritten() throws IOException {
        OpenSearchIndex index = openPatient();
        Acl folder = Acl.builder()
                .denyGroups("temps")
                .inheritance(Inheritance.PARENT_OVERRIDES)
                .build();
        Acl inheriting = Acl.builder().inheritFrom(SITE + "folder").build();

        index.putGroup(Principal.group("temps"), Set.of(Principal.user("bob")));
        index.putAcl(Url.of(SITE + "folder"), folder);
        index.put(page("a").toBuilder().access(inheriting).build());
        index.commit();

        assertThat(String.join(" ", cluster.events).replace(SITE, ""))
                .isEqualTo("node node group refresh epoch folder refresh epoch a refresh epoch");
    }

    @Test
    void aDocumentThatTheServerWouldAlwaysRefuseCostsOnlyItself() throws IOException {
        OpenSearchIndex index = openPatient();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> index.put(page("x".repeat(40_000))))
                .withMessageContaining("32766");
        index.put(page("a"));
        index.commit();

        assertThat(cluster.storedUrls()).containsExactly(SITE + "a");
    }
}
