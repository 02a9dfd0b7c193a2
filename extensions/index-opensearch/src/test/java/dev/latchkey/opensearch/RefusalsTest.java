package dev.latchkey.opensearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexChange;
import dev.latchkey.opensearch.SimulatedCluster.Reply;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A public page "b" is stored, and the server refuses what comes after it. */
class RefusalsTest extends SimulatorFixture {
    private static final Reply REFUSAL =
            Reply.error(400, "mapper_parsing_exception", "no. Preview of field's value: 'salary'");
    private static final Acl FOR_ANN = Acl.builder().permitUsers("ann").build();
    private static final Document RESTRICTED =
            page("b").toBuilder().access(FOR_ANN).text("poison").build();

    private final List<String> reported = new ArrayList<>();
    private OpenSearchIndex index;

    @BeforeEach
    void storePage() throws IOException {
        index = open(OpenSearchIndex.builder().onRefusal((url, cause) -> reported.add(url + ": " + cause)));
        index.put(page("b"));
        index.commit();
    }

    @Test
    void aRefusedDocumentIsReportedAndHidesItsEarlierVersionAndTheRestIsCommitted() throws IOException {
        refuseContentWith("poison");
        index.put(page("a"));
        index.put(RESTRICTED);
        index.put(page("c"));
        index.commit();
        index.commit();

        assertThat(reported)
                .containsExactly(SITE + "b: OpenSearch answers 400 (mapper_parsing_exception: no.), for " + SITE + "b");
        assertThat(recordOf("b").isClosed()).isTrue();
        assertThat(index.get(url("b"))).isEmpty();
        assertThat(index.get(url("a"))).isPresent();
        assertThat(index.get(url("c"))).isPresent();

        index.put(page("b"));
        assertThat(index.get(url("b"))).contains(page("b"));
    }

    @Test
    void aRefusedChangeOfAccessHidesTheDocument() throws IOException {
        refuseContentWith("detect_noop");
        index.putAcl(url("b"), FOR_ANN);
        index.commit();

        assertThat(index.get(url("b"))).isEmpty();
        assertThat(reported).hasSize(1);
    }

    @Test
    void aDocumentWhoseNewTermsAreRefusedStaysAsItIs() throws IOException {
        refuseContentWith("pay");
        index.write(new IndexChange.Rederive(url("b")));
        index.commit();

        assertThat(index.get(url("b"))).contains(page("b"));
        assertThat(reported).isEmpty();
    }

    @Test
    void aRefusalDoesNotHideWhatAnotherProcessHasWrittenSince() throws IOException {
        OpenSearchIndex quick = openPatient();
        AtomicInteger writes = new AtomicInteger();
        refuseContentWith("poison");
        cluster.fault = request -> {
            if (request.is("_bulk") && request.body().contains(SITE + "b") && writes.incrementAndGet() == 2) {
                quick.at(2).put(page("b"));
                quick.commit();
            }
            return Optional.empty();
        };
        index.at(1).put(RESTRICTED);
        index.commit();

        assertThat(writes).hasValueGreaterThan(2);
        assertThat(index.get(url("b"))).contains(page("b"));
        assertThat(reported).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"400, mapper_parsing_exception", "400, index_closed_exception", "403, cluster_block_exception"})
    void everyCommitFailsWhileTheEarlierVersionCannotBeHidden(int status, String type) throws IOException {
        cluster.itemFault = url -> Optional.of(Reply.error(status, type, "no"));
        index.put(RESTRICTED);

        assertThatIOException().isThrownBy(index::commit).withMessageContainingAll(type, SITE + "b");
        assertThatIOException().isThrownBy(index::commit).withMessageContainingAll(type, SITE + "b");
        cluster.recover();
        index.commit();

        assertThat(index.get(url("b"))).contains(RESTRICTED);
        assertThat(reported).isEmpty();
    }

    @Test
    void aRequestThatIsTooLargeCostsOnlyTheDocumentsAndAclsThatAreTooLargeAlone() throws IOException {
        cluster.fault = request -> Optional.of(Reply.of(413, "<html>Too large</html>"))
                .filter(any -> request.body().length() > 5_000);
        Acl.Builder crowd = Acl.builder();
        IntStream.range(0, 1_000).forEach(number -> crowd.permitUsers("user" + number));
        for (int number = 0; number < 20; number++) {
            index.put(page("p" + number));
        }
        index.put(page("long").toBuilder().text("pay ".repeat(2_000)).build());
        index.putAcl(url("b"), crowd.build());
        index.commit();

        assertThat(reported).hasSize(2).allMatch(line -> line.matches(SITE + "(b|long): OpenSearch answers 413.*"));
        assertThat(index.get(url("b")).map(Document::access)).contains(Acl.nobody());
        assertThat(index.get(url("long"))).isEmpty();
        assertThat(cluster.storedUrls()).hasSize(22);
    }

    @Test
    void aListenerThatFailsCostsNoCommit() throws IOException {
        OpenSearchIndex other = open(OpenSearchIndex.builder().onRefusal((url, cause) -> {
            throw new IllegalStateException("broken");
        }));
        refuseContentWith("poison");
        other.put(RESTRICTED);
        other.commit();

        assertThat(index.get(url("b"))).isEmpty();
    }

    private void refuseContentWith(String text) {
        cluster.contentFault = body -> Optional.of(REFUSAL).filter(any -> body.contains(text));
    }
}
