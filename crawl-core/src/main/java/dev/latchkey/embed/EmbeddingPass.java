package dev.latchkey.embed;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.latchkey.index.Embedding;
import dev.latchkey.index.VectorStore;
import dev.latchkey.internal.LruCache;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One pass through the backlog. A document that the embedder refuses is set aside, and costs no other. If the embedder refuses even
 * a plain word, it is down, and the pass ends.
 */
final class EmbeddingPass {
    /** Enough for the largest document, so that one which fails halfway does not start over. */
    static final int VECTORS_REMEMBERED = 4_096;

    private static final int URLS_PER_PAGE = 10_000;

    /** What a kill can lose. Each commit makes a small graph, which has to be merged. */
    private static final Duration BETWEEN_COMMITS = Duration.ofSeconds(5);

    private static final String PROBE = "test";

    /** The embedder has failed, and not the index. */
    private static final class Refusal extends IOException {
        Refusal(Throwable cause) {
            super("The embedder failed: " + cause, cause);
        }
    }

    /** A document on its way, with the vectors that it has so far by their keys. A vector of zeros is empty. */
    private record Job(VectorStore.Text text, List<PassageInput> inputs, Map<String, Optional<Embedding>> vectors) {
        List<PassageInput> missing() {
            return inputs.stream()
                    .filter(input -> !vectors.containsKey(input.key()))
                    .toList();
        }

        List<VectorStore.Entry> entries() {
            return inputs.stream()
                    .flatMap(input -> requireNonNull(vectors.get(input.key())).stream()
                            .map(vector -> new VectorStore.Entry(
                                    input.passage().start(), input.passage().end(), input.key(), vector)))
                    .toList();
        }
    }

    private final VectorStore store;
    private final Embedder embedder;
    private final String model;
    private final int batchSize;
    private final LruCache<String, Optional<Embedding>> recent;
    private final Set<Url> setAside = new HashSet<>();
    private Optional<IOException> failure = Optional.empty();
    private boolean madeProgress;
    private int uncommittedVectors;
    private long lastCommit = System.nanoTime();

    /** The cache holds the vectors that the store may lack, from one pass to the next. */
    EmbeddingPass(
            VectorStore store,
            Embedder embedder,
            String model,
            int batchSize,
            LruCache<String, Optional<Embedding>> recent) {
        this.store = store;
        this.embedder = embedder;
        this.model = model;
        this.batchSize = batchSize;
        this.recent = recent;
    }

    /** Returns why some documents still wait, if any do. */
    Optional<IOException> run() {
        try {
            List<Url> page = store.backlog(setAside, URLS_PER_PAGE);
            while (!page.isEmpty()) {
                embedAndCommit(page);
                page = store.backlog(setAside, URLS_PER_PAGE);
            }
            // Only now, so that a document which has moved finds its vectors again.
            store.sweep();
            return failure;
        } catch (IOException e) {
            return Optional.of(e);
        } catch (RuntimeException e) {
            return Optional.of(new IOException("The vectors cannot be written: " + e, e));
        }
    }

    /** Whether any document has left the backlog. */
    boolean madeProgress() {
        return madeProgress;
    }

    private void embedAndCommit(List<Url> page) throws IOException {
        try {
            List<Job> batch = new ArrayList<>();
            for (Url url : page) {
                jobFor(url).ifPresent(batch::add);
                if (batch.size() == batchSize
                        || batch.stream().mapToInt(job -> job.inputs().size()).sum() >= batchSize) {
                    complete(batch);
                    batch.clear();
                    commitIfDue();
                }
            }
            complete(batch);
        } finally {
            commit();
        }
    }

    private Optional<Job> jobFor(Url url) throws IOException {
        checkInterrupt();
        Optional<VectorStore.Text> text;
        try {
            text = store.read(url);
        } catch (IOException e) {
            setAside(url, e);
            return Optional.empty();
        }
        if (text.isEmpty()) {
            return Optional.empty();
        }
        Job job = new Job(text.get(), PassageInput.allOf(text.get().document()), new HashMap<>());
        store.find(job.inputs().stream().map(PassageInput::key).collect(toSet()))
                .forEach((key, vector) -> job.vectors().put(key, Optional.of(vector)));
        return Optional.of(job);
    }

    private void complete(List<Job> jobs) throws IOException {
        try {
            fill(jobs);
        } catch (Refusal refusal) {
            embed(List.of(PROBE));
            for (Job job : jobs) {
                if (jobs.size() == 1) {
                    setAside(job.text().document().url(), refusal);
                } else {
                    complete(List.of(job));
                }
            }
            return;
        }
        for (Job job : jobs) {
            store.put(job.text(), job.entries());
            madeProgress = true;
        }
    }

    /** Gives the jobs all their vectors. A text that several passages share is embedded once. */
    private void fill(List<Job> jobs) throws IOException {
        Map<String, Optional<Embedding>> known = new HashMap<>();
        Map<String, PassageInput> unknown = new LinkedHashMap<>();
        jobs.stream()
                .flatMap(job -> job.missing().stream())
                .forEach(input -> recent.get(input.key())
                        .ifPresentOrElse(
                                vector -> known.put(input.key(), vector), () -> unknown.put(input.key(), input)));
        List<PassageInput> inputs = List.copyOf(unknown.values());
        for (int from = 0; from < inputs.size(); from += batchSize) {
            List<PassageInput> batch = inputs.subList(from, Math.min(inputs.size(), from + batchSize));
            List<Optional<Embedding>> vectors =
                    embed(batch.stream().map(PassageInput::text).toList());
            for (int index = 0; index < batch.size(); index++) {
                known.put(batch.get(index).key(), vectors.get(index));
                recent.put(batch.get(index).key(), vectors.get(index));
            }
            uncommittedVectors += batch.size();
        }
        for (Job job : jobs) {
            job.missing().forEach(input -> job.vectors().put(input.key(), requireNonNull(known.get(input.key()))));
        }
    }

    private List<Optional<Embedding>> embed(List<String> texts) throws IOException {
        checkInterrupt();
        try {
            List<float[]> vectors = embedder.embed(texts);
            if (vectors.size() != texts.size()) {
                throw new IOException("it gave " + vectors.size() + " vectors for " + texts.size() + " passages");
            }
            return vectors.stream().map(vector -> Embedding.of(model, vector)).toList();
        } catch (IOException | RuntimeException | LinkageError e) {
            throw new Refusal(e);
        }
    }

    private void setAside(Url url, IOException cause) {
        setAside.add(url);
        failure =
                failure.or(() -> Optional.of(new IOException(url + " was not embedded. " + cause.getMessage(), cause)));
    }

    /** Also before the cache forgets a vector that the store cannot find yet. */
    private void commitIfDue() throws IOException {
        if (uncommittedVectors >= VECTORS_REMEMBERED / 2
                || System.nanoTime() - lastCommit >= BETWEEN_COMMITS.toNanos()) {
            commit();
        }
    }

    private void commit() throws IOException {
        store.commit();
        uncommittedVectors = 0;
        lastCommit = System.nanoTime();
    }

    private static void checkInterrupt() throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("Embedding was stopped");
        }
    }
}
