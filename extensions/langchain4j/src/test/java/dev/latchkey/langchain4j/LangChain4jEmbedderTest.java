package dev.latchkey.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.request.EmbeddingInputType;
import dev.langchain4j.model.embedding.request.EmbeddingParameter;
import dev.langchain4j.model.embedding.request.EmbeddingRequest;
import dev.langchain4j.model.embedding.request.EmbeddingRequestParameters;
import dev.langchain4j.model.embedding.response.EmbeddingResponse;
import dev.latchkey.embed.Embedder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LangChain4jEmbedderTest {
    @Test
    void givesAVectorForEachPassageInOrder() throws IOException {
        Embedder embedder = LangChain4jEmbedder.of("lengths", new Lengths(Set.of()));

        assertThat(embedder.name()).isEqualTo("lengths");
        assertThat(embedder.embed(List.of("abc", "a"))).containsExactly(new float[] {3}, new float[] {1});
        assertThat(embedder.embed(List.of())).isEmpty();
        assertThat(embedder.embedQuery("ab")).containsExactly(2);
    }

    @Test
    void tellsQueriesFromDocumentsToAModelThatKnowsTheDifference() throws IOException {
        Lengths model = new Lengths(Set.of(EmbeddingRequestParameters.INPUT_TYPE));
        Embedder embedder = LangChain4jEmbedder.of("lengths", model);

        embedder.embed(List.of("a passage"));
        embedder.embedQuery("a query");

        assertThat(model.types).containsExactly(EmbeddingInputType.DOCUMENT, EmbeddingInputType.QUERY);
    }

    @Test
    void refusesABlankName() {
        assertThatIllegalArgumentException().isThrownBy(() -> LangChain4jEmbedder.of(" ", new Lengths(Set.of())));
    }

    /** A model whose vector for a text is its length. */
    private static final class Lengths implements EmbeddingModel {
        private final List<EmbeddingInputType> types = new ArrayList<>();
        private final Set<EmbeddingParameter<?>> supported;

        Lengths(Set<EmbeddingParameter<?>> supported) {
            this.supported = supported;
        }

        @Override
        public Set<EmbeddingParameter<?>> supportedParameters() {
            return supported;
        }

        @Override
        public EmbeddingResponse doEmbed(EmbeddingRequest request) {
            types.add(request.inputType());
            return EmbeddingResponse.builder()
                    .embeddings(request.inputs().stream()
                            .map(input ->
                                    Embedding.from(new float[] {input.text().length()}))
                            .toList())
                    .build();
        }
    }
}
