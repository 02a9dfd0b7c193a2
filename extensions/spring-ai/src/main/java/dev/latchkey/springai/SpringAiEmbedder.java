package dev.latchkey.springai;

import dev.latchkey.embed.Embedder;
import java.util.List;
import org.springframework.ai.embedding.EmbeddingModel;

/** Any of Spring AI's embedding models as an {@link Embedder}. */
public final class SpringAiEmbedder implements Embedder {
    private final String name;
    private final EmbeddingModel model;

    private SpringAiEmbedder(String name, EmbeddingModel model) {
        this.name = name;
        this.model = model;
    }

    /**
     * Wraps a model.
     *
     * @param name stands for the model and its settings, so change it with them
     */
    public static SpringAiEmbedder of(String name, EmbeddingModel model) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("An embedder needs a name, such as that of its model");
        }
        return new SpringAiEmbedder(name, model);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<float[]> embed(List<String> passages) {
        return passages.isEmpty() ? List.of() : model.embed(passages);
    }

    @Override
    public float[] embedQuery(String query) {
        return model.embed(query);
    }
}
