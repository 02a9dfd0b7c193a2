package dev.latchkey.opensearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.opensearch.SimulatedCluster.Reply;
import dev.latchkey.source.Source;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Works on an index that the release with format 1 wrote on a real node: see {@code format-1/README.md} among the resources. */
class UpgradeTest extends SimulatorFixture {
    private static final Acl FOR_ANN = Acl.builder().permitUsers("ann").build();
    private static final Acl FOR_BOB = Acl.builder().permitUsers("bob").build();

    @BeforeEach
    void loadIndex() throws IOException {
        cluster.loadFormat1();
    }

    @Test
    void aProcessThatOnlyReadsChangesNothing() throws IOException {
        OpenSearchIndex index = openPatient();

        assertDocumentsAreWhole(index);
        assertThat(index.commitNumber()).isZero();
        index.snapshot().close();
        index.close();

        assertThat(cluster.events).isEmpty();
        assertThat(cluster.format()).isEqualTo("1");
    }

    @Test
    void theFirstWriteUpgradesTheMappingOnceAndKeepsTheId() throws IOException {
        OpenSearchIndex index = openPatient();
        OpenSearchIndex other = openPatient();

        index.put(page("a"));
        index.commit();
        other.commit(4);

        assertThat(cluster.events)
                .containsExactly(
                        "mapping", "close", "similarity", "open", "mapping", SITE + "a", "refresh", "epoch", "epoch");
        assertThat(cluster.format()).isEqualTo("2");
        assertThat(openPatient().id()).isEqualTo(index.id());
    }

    @Test
    void aCommitNumberAloneUpgradesTheMapping() throws IOException {
        openPatient().commit(4);

        assertThat(openPatient().commitNumber()).isEqualTo(4);
    }

    /** The cluster serves so many requests, loses the last one's answer, and hears no more of that process. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void aProcessThatStopsAtAnyRequestOfTheUpgradeLosesNothing(int served) throws IOException {
        OpenSearchIndex stopped = openImpatient();
        AtomicInteger left = new AtomicInteger(served);
        cluster.fault = request -> {
            Reply usual = left.getAndDecrement() > 0 ? cluster.serve(request) : Reply.HANG_UP;
            return Optional.of(left.get() > 0 ? usual : Reply.HANG_UP);
        };
        stopped.write(new IndexChange.Rederive(url("given")));
        assertThatIOException().isThrownBy(stopped::close);
        cluster.recover();

        OpenSearchIndex next = openPatient();
        assertDocumentsAreWhole(next);
        next.write(new IndexChange.Rederive(url("given")));
        next.commit();

        assertDocumentsAreWhole(next);
        assertThat(cluster.fieldsOf(SITE + "given").has(Fields.DERIVATION)).isTrue();
    }

    @Test
    void aRefusedSimilarityLeavesTheIndexOpenAndWhole() throws IOException {
        OpenSearchIndex index = openPatient();
        cluster.answer(
                "/_settings", Reply.error(400, "illegal_argument_exception", "script_lang not supported [painless]"));
        index.put(page("a"));

        assertThatIOException().isThrownBy(index::close).withMessageContaining("painless");
        assertDocumentsAreWhole(openPatient());
        assertThat(cluster.format()).isEqualTo("1");
    }

    @Test
    void anIndexThatALaterReleaseHasUpgradedMeanwhileIsLeftAlone() throws IOException {
        OpenSearchIndex index = openPatient();
        cluster.answer("/docs", Reply.of(200, "{'docs':{'mappings':{'_meta':{'latchkey.format':'3'}}}}"));
        index.put(page("a"));

        assertThatIOException().isThrownBy(index::close).withMessageContaining("format version is 3");
        assertThat(cluster.events).isEmpty();
    }

    @Test
    void theFencingTokensOfFormat1StillHold() throws IOException {
        OpenSearchIndex index = openPatient();

        index.at(4).put(page("removed"));
        index.at(4).remove(url("own"));
        index.at(4).write(new IndexChange.PutAcl(Source.feed("hr"), url("given"), FOR_ANN));

        assertThat(index.get(url("removed"))).isEmpty();
        assertDocumentsAreWhole(index);
    }

    @Test
    void aRecordIsTheHostsUntilItIsAttributed() throws IOException {
        OpenSearchIndex index = openPatient();
        assertThat(recordOf("own").owner()).contains(Source.HOST);

        index.write(new IndexChange.Attribute(url("own"), Part.DOCUMENT, Source.connector("wiki"), Notes.NONE));
        index.commit();

        assertThat(recordOf("own").connector()).contains("wiki");
        assertDocumentsAreWhole(index);
    }

    private static void assertDocumentsAreWhole(OpenSearchIndex index) throws IOException {
        assertThat(index.get(url("public"))).contains(written("public", Access.PUBLIC));
        assertThat(index.get(url("own"))).contains(written("own", FOR_ANN));
        assertThat(index.stored(url("given")))
                .contains(new StoredDocument(written("given", FOR_BOB), written("given", FOR_ANN)));
        assertThat(index.get(url("hidden"))).isEmpty();
    }

    private static Document written(String name, Access access) {
        return Document.builder(url(name), access)
                .title(name)
                .text("salary of " + name)
                .metadata("team", "pay")
                .build();
    }
}
