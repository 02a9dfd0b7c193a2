package dev.latchkey.lucene;

import static java.util.Comparator.comparingDouble;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.index.Embedding;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Neighbour;
import dev.latchkey.index.Selection;
import dev.latchkey.index.VectorStore;
import dev.latchkey.index.Visibility;
import dev.latchkey.query.Query;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.util.VectorUtil;
import org.junit.jupiter.api.Test;

/** The segment is large enough for its graph to be walked. */
class NeighbourSearchTest {
    private static final int DOCUMENTS = 6_000;
    private static final int DIMENSIONS = 8;
    private static final String MODEL = "random";

    private final Random random = new Random(1);

    @Test
    void aWalkFindsTheNearestOfTheReadersDocumentsEvenBesideOneThatFillsItsBeam() throws IOException {
        Embedding target = around(new float[DIMENSIONS], 1);
        Map<Url, List<Embedding>> vectors = new HashMap<>();
        try (LuceneIndex index = LuceneIndex.inMemory()) {
            for (int number = 0; number < DOCUMENTS; number++) {
                Url url = Url.of("docs://a/" + number);
                index.put(Document.builder(url, number % 10 == 9 ? Access.SECURE : Access.PUBLIC)
                        .text("text")
                        .language("en")
                        .build());
                vectors.put(
                        url,
                        number == 0
                                ? Stream.generate(() -> around(target.vector(), 0.05))
                                        .limit(250)
                                        .toList()
                                : List.of(around(new float[DIMENSIONS], 1)));
            }
            index.commit();
            VectorStore store = index.vectors(MODEL, url -> true);
            for (Url url : store.backlog(Set.of(), DOCUMENTS)) {
                store.put(
                        store.read(url).orElseThrow(),
                        vectors.get(url).stream()
                                .map(vector -> new VectorStore.Entry(0, 4, "key", vector))
                                .toList());
            }
            store.commit();

            try (IndexSnapshot snapshot = index.snapshot()) {
                Visibility anyone = new Visibility(
                        true,
                        snapshot.acls().evaluatorFor(Identity.anonymous(), 1),
                        Set.of(),
                        Set.of(),
                        match -> false);

                assertThat(snapshot.nearest(new Selection(Query.allOf(), anyone, false), target, 10))
                        .map(Neighbour::url)
                        .containsExactlyElementsOf(vectors.keySet().stream()
                                .filter(url -> !url.toString().endsWith("9"))
                                .sorted(comparingDouble(url -> -VectorUtil.dotProduct(
                                        vectors.get(url).get(0).vector(), target.vector())))
                                .limit(10)
                                .toList());
            }
        }
    }

    private Embedding around(float[] centre, double spread) {
        float[] vector = new float[DIMENSIONS];
        for (int index = 0; index < DIMENSIONS; index++) {
            vector[index] = (float) (centre[index] + spread * random.nextGaussian());
        }
        return Embedding.of(MODEL, vector).orElseThrow();
    }
}
