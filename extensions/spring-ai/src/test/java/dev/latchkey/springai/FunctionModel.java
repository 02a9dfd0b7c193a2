package dev.latchkey.springai;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.Embedding;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingRequest;
import org.springframework.ai.embedding.EmbeddingResponse;

/** An embedding model of Spring AI's whose vectors come from a function. */
record FunctionModel(Function<String, float[]> vectors) implements EmbeddingModel {
    @Override
    public EmbeddingResponse call(EmbeddingRequest request) {
        List<String> texts = request.getInstructions();
        return new EmbeddingResponse(IntStream.range(0, texts.size())
                .mapToObj(index -> new Embedding(vectors.apply(texts.get(index)), index))
                .toList());
    }

    @Override
    public float[] embed(Document document) {
        return vectors.apply(document.getText());
    }
}
