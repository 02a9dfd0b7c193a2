package dev.latchkey.benchmark;

import dev.langchain4j.model.embedding.onnx.allminilml6v2q.AllMiniLmL6V2QuantizedEmbeddingModel;
import dev.latchkey.embed.Embedder;
import dev.latchkey.embed.EmbeddingOptions;
import dev.latchkey.embed.Embeddings;
import dev.latchkey.langchain4j.LangChain4jEmbedder;
import dev.latchkey.search.Searcher;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Embeds the English sets with all-MiniLM-L6-v2, and scores the search with it beside the one without. */
final class Hybrid {
    /** Remembers the batches that it is given, so that the model can be timed alone on the same ones. */
    private record Recorder(Embedder model, List<List<String>> batches) implements Embedder {
        @Override
        public String name() {
            return model.name();
        }

        @Override
        public List<float[]> embed(List<String> passages) throws IOException {
            batches.add(passages);
            return model.embed(passages);
        }
    }

    private Hybrid() {}

    static void run(Bench bench) throws Exception {
        Embedder model = LangChain4jEmbedder.of("all-minilm-l6-v2-q", new AllMiniLmL6V2QuantizedEmbeddingModel());
        model.embedQuery("The first call loads the model");
        boolean timed = false;
        for (JudgedSet set : JudgedSet.all()) {
            if (set.language().equals("en")) {
                try (IndexedSet indexed = IndexedSet.of(set)) {
                    Recorder recorder = new Recorder(model, new CopyOnWriteArrayList<>());
                    double seconds = Bench.time(() -> embed(indexed, recorder));
                    printScores(indexed, model);
                    if (!timed) {
                        printRate(recorder, seconds);
                        timed = true;
                    }
                }
            }
        }
    }

    private static void embed(IndexedSet indexed, Embedder model) {
        try (Embeddings embeddings = Embeddings.start(indexed.index(), model, EmbeddingOptions.defaults())) {
            embeddings.await();
        }
    }

    private static void printScores(IndexedSet indexed, Embedder model) throws IOException {
        double hybrid = indexed.score(Searcher.builder().embedder(model, EmbeddingOptions.defaults()));
        double byWords = indexed.score(Searcher.builder());
        Bench.print(
                "Hybrid nDCG@10 on " + indexed.set().name(),
                JudgedSet.format(hybrid),
                "words alone " + JudgedSet.format(byWords),
                hybrid / byWords,
                Bench.Target.NONE);
    }

    private static void printRate(Recorder recorder, double seconds) throws Exception {
        double alone = Bench.time(() -> {
            for (List<String> batch : recorder.batches()) {
                recorder.model().embed(batch);
            }
        });
        Bench.print(
                "Embedding " + recorder.batches().stream().mapToInt(List::size).sum() + " passages: share of the rate",
                Samples.format(seconds),
                "the model alone " + Samples.format(alone),
                alone / seconds,
                Bench.Target.atLeast(0.9));
    }
}
