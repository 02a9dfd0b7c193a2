package dev.latchkey.opensearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.index.Embedding;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.VectorStore;
import dev.latchkey.opensearch.SimulatedCluster.Reply;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class VectorsTest extends SimulatorFixture {
    private static final List<VectorStore.Entry> PASSAGES =
            List.of(new VectorStore.Entry(0, 3, "key", new Embedding("model", new float[] {1, 0})));

    @Test
    void aClusterWithoutThePluginRefusesAGraphByNamingThePlugin() {
        Reply refusal = Reply.error(
                400,
                "illegal_argument_exception",
                "unknown setting [index.knn] please check that any required plugins are installed");
        cluster.fault =
                request -> Optional.of(refusal).filter(any -> request.body().contains("index.knn"));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> open(OpenSearchIndex.builder().vectorGraph()))
                .withMessageContainingAll("k-NN plugin", "opensearch-knn");
    }

    @Test
    void anIndexWithoutAGraphAsksNothingOfThePlugin() throws IOException {
        withPage();
        storeWithPendingVectors().commit();

        assertThat(cluster.requests)
                .isNotEmpty()
                .noneMatch(request -> request.body().contains("knn"));
    }

    @Test
    void aRevocationThatOvertakesAVectorWriteStands() throws IOException {
        OpenSearchIndex other = withPage();
        VectorStore store = storeWithPendingVectors();
        JsonNode before = cluster.fieldsOf(SITE + "a").path(Fields.ACCESS);
        beforeNextWrite(() -> {
            other.putAcl(url("a"), Acl.nobody());
            other.commit();
        });

        store.commit();

        assertThat(cluster.fieldsOf(SITE + "a").path(Fields.ACCESS)).isNotEqualTo(before);
        assertThat(cluster.fieldsOf(SITE + "a").has(Fields.VECTORS)).isFalse();
    }

    @Test
    void anErasureThatOvertakesAVectorWriteLeavesNoVector() throws IOException {
        OpenSearchIndex other = withPage();
        VectorStore store = storeWithPendingVectors();
        beforeNextWrite(() -> {
            other.write(new IndexChange.Erase(url("a")));
            other.commit();
        });

        store.commit();

        assertThat(recordOf("a").isErased()).isTrue();
        assertThat(cluster.fieldsOf(SITE + "a").has(Fields.VECTORS)).isFalse();
    }

    @Test
    void aChangeOfAccessWhileADocumentIsEmbeddedCostsNoVector() throws IOException {
        OpenSearchIndex other = withPage();
        VectorStore store = storeWithPendingVectors();
        other.putAcl(url("a"), Acl.nobody());
        other.commit();

        store.commit();

        assertThat(StoredVectors.passagesIn(cluster.fieldsOf(SITE + "a"))).hasSize(1);
    }

    @Test
    void aScriptThatTheServerCannotRunCostsTheVectorsAndNotTheDocument() throws IOException {
        OpenSearchIndex index = withPage();
        storeWithPendingVectors().commit();
        refuseContentWith("ctx._source");
        Document changed = page("a").toBuilder().text("rise").build();

        index.put(changed);
        index.commit();

        assertThat(index.get(url("a"))).contains(changed);
        assertThat(cluster.fieldsOf(SITE + "a").has(Fields.VECTORS)).isFalse();
    }

    @Test
    void aDocumentThatIsRefusedWithoutItsVectorsTooIsHidden() throws IOException {
        OpenSearchIndex index = withPage();
        storeWithPendingVectors().commit();
        refuseContentWith("poison");

        index.put(page("a").toBuilder().text("poison").build());
        index.commit();

        assertThat(index.get(url("a"))).isEmpty();
    }

    @Test
    void anIdlePassReadsOnlyTheEpoch() throws IOException {
        VectorStore store = openPatient().vectors("model", url -> true);
        store.backlog(Set.of(), 10);
        store.sweep();
        cluster.requests.clear();

        store.backlog(Set.of(), 10);
        store.sweep();

        assertThat(cluster.requests).hasSize(2).allMatch(request -> request.is("_mget"));
    }

    private void refuseContentWith(String text) {
        Reply refusal = Reply.error(400, "illegal_argument_exception", "failed to execute script");
        cluster.contentFault = body -> Optional.of(refusal).filter(any -> body.contains(text));
    }

    private OpenSearchIndex withPage() throws IOException {
        OpenSearchIndex index = openPatient();
        index.put(page("a"));
        index.commit();
        return index;
    }

    private VectorStore storeWithPendingVectors() throws IOException {
        VectorStore store = openPatient().vectors("model", url -> true);
        store.put(store.read(url("a")).orElseThrow(), PASSAGES);
        return store;
    }
}
