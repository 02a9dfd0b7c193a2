package dev.latchkey.opensearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.net.Network;
import dev.latchkey.opensearch.SimulatedCluster.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpeningTest extends SimulatorFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                    | ""                                  | format version is none
            'latchkey.format':'3' | ""                                  | is 3, and this release reads 1 and 2
            'latchkey.format':'1' | 'index.translog.durability':'async' | is async, and must be request
            'latchkey.format':'1' | 'index.replication.type':'SEGMENT'  | is SEGMENT, and must be DOCUMENT
            """)
    void refusesAnIndexThatWouldBreakItsPromises(String label, String settings, String message) {
        cluster.answer(
                "/docs",
                Reply.of(200, "{'docs':{'mappings':{'_meta':{" + label + "}},'settings':{" + settings + "}}}"));

        assertThatExceptionOfType(UncheckedIOException.class)
                .isThrownBy(this::openPatient)
                .withMessageContaining(message);
        assertThat(cluster.requests).hasSize(1);
    }

    @Test
    void aNewIndexOpensOnlyOnceAllItsShardsHaveStarted() {
        AtomicInteger started = new AtomicInteger();
        cluster.fault = request -> request.is("_refresh")
                ? Optional.of(Reply.of(200, "{'_shards':{'successful':" + started.incrementAndGet() + "}}"))
                : Optional.empty();

        openPatient();

        assertThat(started).hasValue(3);
    }

    @Test
    void whoLosesTheRaceToCreateAnIndexOpensTheWinners() {
        String id = openPatient().id();
        Queue<Reply> replies = new ConcurrentLinkedQueue<>(List.of(
                Reply.error(404, "index_not_found_exception", "no such index"),
                Reply.error(400, "resource_already_exists_exception", "it exists")));
        cluster.fault = request -> Optional.ofNullable(replies.poll());

        assertThat(openPatient().id()).isEqualTo(id);
        assertThat(replies).isEmpty();
    }

    @Test
    void openingAnIndexThatExistsWritesNothing() {
        String id = openPatient().id();
        cluster.requests.clear();

        assertThat(openPatient().id()).isEqualTo(id);
        assertThat(cluster.requests).allMatch(request -> request.method().equals("GET") || request.is("_mget"));
    }

    @Test
    void closingCommitsEvenWhenInterrupted() throws IOException {
        OpenSearchIndex index = openPatient();
        index.put(page("a"));

        Thread.currentThread().interrupt();
        index.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(cluster.events).containsExactly(SITE + "a", "refresh", "epoch");
    }

    @Test
    void saysWhatItDoesNotOffer(@TempDir Path folder) {
        assertThatExceptionOfType(UnsupportedOperationException.class)
                .isThrownBy(() -> openPatient().backUp(folder))
                .withMessageContaining("snapshot");
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        OpenSearchIndex.builder().network(Network.defaults().proxy("127.0.0.1", 3128)))
                .withMessageContaining("proxy");
    }
}
