package dev.latchkey.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.embed.Embedder;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.ai.embedding.EmbeddingModel;

class SpringAiEmbedderTest {
    private final EmbeddingModel lengths = new FunctionModel(text -> new float[] {text.length()});

    @Test
    void givesAVectorForEachPassageInOrder() throws IOException {
        Embedder embedder = SpringAiEmbedder.of("lengths", lengths);

        assertThat(embedder.name()).isEqualTo("lengths");
        assertThat(embedder.embed(List.of("abc", "a"))).containsExactly(new float[] {3}, new float[] {1});
        assertThat(embedder.embed(List.of())).isEmpty();
        assertThat(embedder.embedQuery("ab")).containsExactly(2);
    }

    @Test
    void refusesABlankName() {
        assertThatIllegalArgumentException().isThrownBy(() -> SpringAiEmbedder.of(" ", lengths));
    }
}
