package dev.latchkey.langchain4j;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.request.EmbeddingInputType;
import dev.langchain4j.model.embedding.request.EmbeddingRequest;
import dev.langchain4j.model.embedding.request.EmbeddingRequestParameters;
import dev.latchkey.embed.Embedder;
import java.util.List;

/** Any of LangChain4j's embedding models as an {@link Embedder}. A model that tells queries from documents is told which it is given. */
public final class LangChain4jEmbedder implements Embedder {
    private final String name;
    private final EmbeddingModel model;

    private LangChain4jEmbedder(String name, EmbeddingModel model) {
        this.name = name;
        this.model = model;
    }

    /**
     * Wraps a model.
     *
     * @param name stands for the model and its settings, so change it with them. Many models do not know their own name
     */
    public static LangChain4jEmbedder of(String name, EmbeddingModel model) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("An embedder needs a name, such as that of its model");
        }
        return new LangChain4jEmbedder(name, model);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<float[]> embed(List<String> passages) {
        return passages.isEmpty() ? List.of() : vectorsOf(passages, EmbeddingInputType.DOCUMENT);
    }

    @Override
    public float[] embedQuery(String query) {
        return vectorsOf(List.of(query), EmbeddingInputType.QUERY).get(0);
    }

    private List<float[]> vectorsOf(List<String> texts, EmbeddingInputType type) {
        List<TextSegment> segments = texts.stream().map(TextSegment::from).toList();
        return embeddingsOf(segments, type).stream().map(Embedding::vector).toList();
    }

    private List<Embedding> embeddingsOf(List<TextSegment> segments, EmbeddingInputType type) {
        if (!model.supportedParameters().contains(EmbeddingRequestParameters.INPUT_TYPE)) {
            return model.embedAll(segments).content();
        }
        EmbeddingRequest request = EmbeddingRequest.builder()
                .textSegments(segments)
                .inputType(type)
                .build();
        return model.embed(request).embeddings();
    }
}
