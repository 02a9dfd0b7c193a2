package dev.latchkey.search;

import dev.latchkey.embed.Embedder;
import dev.latchkey.index.Embedding;
import dev.latchkey.internal.OwnThreads;
import dev.latchkey.query.Query;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls the host's embedder and reranker for searches, on other threads, so that one which fails or hangs costs only its own part. */
final class Models implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Searcher.class);
    private static final int MAX_CONCURRENT_CALLS = 256;

    /** What the embedder made of a query, which gives its neighbours in a snapshot. */
    interface Meaning {
        /** Looks among the documents that pass some filters. */
        Neighbourhood neighbours(List<Query> filters, AuthorizationContext authorization);
    }

    private final Optional<Embedder> embedder;
    private final Optional<Reranker> reranker;
    private final double minSimilarity;
    private final Duration timeout;
    private final OwnThreads threads = new OwnThreads("latchkey-model", MAX_CONCURRENT_CALLS);

    Models(Optional<Embedder> embedder, double minSimilarity, Optional<Reranker> reranker, Duration timeout) {
        this.embedder = embedder;
        this.minSimilarity = minSimilarity;
        this.reranker = reranker;
        this.timeout = timeout;
    }

    boolean reranks() {
        return reranker.isPresent();
    }

    /** Only loose words have a meaning. Phrases and operators bind as they stand, also for the neighbours. */
    Meaning meaningOf(Query query, int neighbours) {
        if (embedder.isEmpty()
                || !(query instanceof Query.Loose loose)
                || loose.required() == Query.Loose.Required.ALL) {
            return always(Neighbourhood.NONE);
        }
        String words = String.join(" ", loose.words());
        if (words.codePoints().noneMatch(Character::isLetterOrDigit)) {
            return always(Neighbourhood.NONE);
        }
        Embedder model = embedder.get();
        return call(
                        "embedder",
                        () -> Embedding.of(model.name(), model.embedQuery(words))
                                .map(target -> around(target, loose.bound(), neighbours))
                                .orElse(always(Neighbourhood.NONE)))
                .orElse(always(Neighbourhood.FAILED));
    }

    /** The passages in the reranker's order; empty if it has failed. */
    Optional<List<Passage>> rerank(String question, List<Passage> passages) {
        if (reranker.isEmpty() || passages.isEmpty()) {
            return Optional.of(passages);
        }
        return call("reranker", () -> byScore(passages, reranker.orElseThrow().score(question, List.copyOf(passages))));
    }

    static void warnOfVectors(IOException failure) {
        LOG.warn("A search does without the vectors: {}", DeadlineExecutor.inWords(failure));
    }

    @Override
    public void close() {
        threads.close();
    }

    private Meaning around(Embedding target, Query bound, int wanted) {
        return (filters, authorization) -> {
            try {
                return Neighbourhood.of(target, Ranker.narrowed(bound, filters), wanted, minSimilarity, authorization);
            } catch (IOException e) {
                warnOfVectors(e);
                return Neighbourhood.FAILED;
            }
        };
    }

    private static Meaning always(Neighbourhood neighbours) {
        return (filters, authorization) -> neighbours;
    }

    private static List<Passage> byScore(List<Passage> passages, List<Double> scores) throws IOException {
        if (scores.size() != passages.size() || scores.contains(Double.NaN)) {
            throw new IOException("it must give a number for each of " + passages.size() + " passages");
        }
        return IntStream.range(0, passages.size())
                .filter(place -> scores.get(place) > Double.NEGATIVE_INFINITY)
                .boxed()
                .sorted(Comparator.comparingDouble(place -> -scores.get(place)))
                .map(passages::get)
                .toList();
    }

    private <T> Optional<T> call(String model, Callable<T> call) {
        FutureTask<T> task = new FutureTask<>(call);
        DeadlineExecutor.Outcome<T> outcome;
        try {
            threads.execute(task);
            outcome = DeadlineExecutor.await(task, System.nanoTime() + TimeUnit.NANOSECONDS.convert(timeout));
        } catch (RejectedExecutionException e) {
            outcome = DeadlineExecutor.failed("every thread is waiting for an earlier call");
        }
        task.cancel(true);
        if (outcome.value().isEmpty()) {
            LOG.warn("A search does without the {}, which failed: {}", model, outcome.failure());
        }
        return outcome.value();
    }
}
