package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.index.Embedding;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Neighbour;
import dev.latchkey.index.VectorStore;
import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What becomes of the vectors in a document's record on a real node. Part of {@link OpenSearchIT}. */
abstract class OpenSearchVectors {
    private static final Url PAGE = Url.of("test://docs/page");
    private static final Embedding VECTOR =
            Embedding.of("model", new float[] {0.1f, -0.7f, 1e-9f}).orElseThrow();
    private static final List<VectorStore.Entry> PASSAGES = List.of(new VectorStore.Entry(0, 3, "key", VECTOR));

    private final RemoteIndex remote;
    private OpenSearchIndex index;
    private VectorStore store;

    OpenSearchVectors(RemoteIndex remote) {
        this.remote = remote;
    }

    @BeforeEach
    void embedOnePage() throws IOException {
        index = remote.open();
        store = index.vectors("model", url -> true);
        put(page("old"));
        store.put(store.read(PAGE).orElseThrow(), PASSAGES);
        store.commit();
    }

    @AfterEach
    void closeIndex() throws IOException {
        index.close();
    }

    @Test
    void vectorsOutlastAChangeOfAccessAndARederivation() throws IOException {
        index.putAcl(PAGE, Acl.nobody());
        index.commit();
        put(page("old").access(Acl.builder().permitUsers("ann").build()));
        index.write(new IndexChange.Rederive(PAGE));
        index.commit();

        assertThat(store.backlogSize()).isZero();
        assertThat(passages()).map(Neighbour::end).containsExactly(3);
    }

    @Test
    void anEarlierTextsVectorsAreFoundUnchangedAndCountForNothing() throws IOException {
        put(page("old").metadata("draft", "yes"));
        put(page("new"));

        assertThat(index.get(PAGE)).contains(page("new").build());
        assertThat(remote.send("GET", "/_search")).doesNotContain("\"metadata\"");
        assertThat(passages()).isEmpty();
        assertThat(store.backlog(Set.of(), 10)).containsExactly(PAGE);
        assertThat(store.find(Set.of("key", "unknown")))
                .hasEntrySatisfying("key", found -> assertThat(found.vector()).isEqualTo(VECTOR.vector()))
                .hasSize(1);
    }

    @Test
    void anErasureTakesTheVectorsAlongAndALateWriteBringsNoneBack() throws IOException {
        VectorStore.Text text = store.read(PAGE).orElseThrow();

        index.write(new IndexChange.Erase(PAGE));
        index.commit();
        store.put(text, PASSAGES);
        store.commit();

        assertThat(remote.send("GET", "/_search")).contains(PAGE.toString()).doesNotContain("passages");
    }

    @Test
    void aRemovalTakesTheVectorsAlong() throws IOException {
        index.remove(PAGE);
        index.commit();

        assertThat(store.find(Set.of("key"))).isEmpty();
    }

    @Test
    void vectorsGiveWayToMetadataWhereTheServerTakesNotBoth() throws IOException {
        Document.Builder crowded = page("old");
        IntStream.range(0, 10_000).forEach(number -> crowded.metadata("name" + number, "value"));

        put(crowded);
        store.put(store.read(PAGE).orElseThrow(), PASSAGES);
        store.commit();

        assertThat(passages()).isEmpty();
        assertThat(store.backlogSize()).isZero();
    }

    @Test
    void aModelsVectorsKeepTheirLength() throws IOException {
        VectorStore.Text text = store.read(PAGE).orElseThrow();
        Embedding shorter = Embedding.of("model", new float[] {1, 2}).orElseThrow();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> store.put(text, List.of(new VectorStore.Entry(0, 3, "other", shorter))))
                .withMessageContaining("3 numbers, not 2");
    }

    @Test
    void aLaterModelSweepsWhatItDoesNotWantAndTheEarlierOneStops() throws IOException {
        try (OpenSearchIndex other = remote.open()) {
            other.vectors("later", url -> false).sweep();
        }

        assertThat(passages()).isEmpty();
        assertThatIOException().isThrownBy(() -> store.backlog(Set.of(), 10)).withMessageContaining("another model");
    }

    private void put(Document.Builder document) throws IOException {
        index.put(document.build());
        index.commit();
    }

    private List<Neighbour> passages() throws IOException {
        try (IndexSnapshot snapshot = index.snapshot()) {
            return snapshot.passagesOf(PAGE, VECTOR);
        }
    }

    private static Document.Builder page(String text) {
        return Document.builder(PAGE, Access.PUBLIC).text(text);
    }
}
