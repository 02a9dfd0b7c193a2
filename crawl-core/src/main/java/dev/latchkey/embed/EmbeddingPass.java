package dev.latchkey.embed;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.latchkey.index.Embedding;
import dev.latchkey.index.VectorStore;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One pass through the backlog. A document with a passage that the embedder refuses is set aside, and costs no other. */
final class EmbeddingPass {
    private static final int URLS_PER_PAGE = 10_000;

    /** What a kill can lose. Each commit makes a small graph, which has to be merged. */
    private static final Duration BETWEEN_COMMITS = Duration.ofSeconds(5);

    /** The store finds only committed vectors, so this many are held in memory. */
    private static final int MAX_UNCOMMITTED = 2_048;

    /** A document on its way, with the vectors that it has so far by their keys. A vector of zeros is empty. */
    private record Job(VectorStore.Text text, List<PassageInput> inputs, Map<String, Optional<Embedding>> vectors) {
        Url url() {
            return text.document().url();
        }

        Stream<PassageInput> missing() {
            return inputs.stream().filter(input -> !vectors.containsKey(input.key()));
        }

        List<VectorStore.Entry> entries() {
            return inputs.stream()
                    .flatMap(input -> vectors.getOrDefault(input.key(), Optional.empty()).stream()
                            .map(vector -> new VectorStore.Entry(
                                    input.passage().start(), input.passage().end(), input.key(), vector)))
                    .toList();
        }
    }

    private final VectorStore store;
    private final Batches batches;
    private final Map<Url, IOException> setAside;
    private final Map<String, Optional<Embedding>> uncommitted = new HashMap<>();
    private boolean madeProgress;
    private long lastCommit = System.nanoTime();

    /** It leaves out the documents that are set aside, and adds to them, each with the reason. */
    EmbeddingPass(VectorStore store, Batches batches, Map<Url, IOException> setAside) {
        this.store = store;
        this.batches = batches;
        this.setAside = setAside;
    }

    /** Throws if the embedder is down, or the store fails. */
    void run() throws IOException {
        List<Url> page = store.backlog(setAside.keySet(), URLS_PER_PAGE);
        while (!page.isEmpty()) {
            embedAndCommit(page);
            page = store.backlog(setAside.keySet(), URLS_PER_PAGE);
        }
        // Only now, so that a document which has moved finds its vectors again.
        store.sweep();
    }

    /** Whether any document has left the backlog. */
    boolean madeProgress() {
        return madeProgress;
    }

    private void embedAndCommit(List<Url> page) throws IOException {
        try {
            List<Job> jobs = new ArrayList<>();
            for (Url url : page) {
                batches.checkRunning();
                jobFor(url).ifPresent(jobs::add);
                if (jobs.size() == batches.size()
                        || jobs.stream().mapToInt(job -> job.inputs().size()).sum() >= batches.size()) {
                    complete(jobs);
                    jobs.clear();
                    commitIfDue();
                }
            }
            complete(jobs);
        } finally {
            commit();
        }
    }

    private Optional<Job> jobFor(Url url) throws IOException {
        Optional<VectorStore.Text> text;
        try {
            text = store.read(url);
        } catch (IOException e) {
            setAside.put(url, e);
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

    /** Whatever happens, what the embedder has given is stored, so that it is not asked for again. */
    private void complete(List<Job> jobs) throws IOException {
        try {
            fill(new ArrayList<>(jobs));
        } finally {
            for (Job job : jobs) {
                put(job);
            }
        }
    }

    /** Between two calls it drops each document that has changed or gone, so that erased text is sent no further. */
    private void fill(List<Job> open) throws IOException {
        takeUncommitted(open);
        for (List<PassageInput> batch = nextBatch(open); !batch.isEmpty(); batch = nextBatch(open)) {
            try {
                batches.embed(batch, uncommitted::put);
            } catch (Batches.RefusedException refused) {
                open.stream()
                        .filter(job ->
                                job.missing().anyMatch(input -> input.key().equals(refused.key())))
                        .forEach(job -> setAside.put(job.url(), refused));
            } finally {
                takeUncommitted(open);
            }
            open.removeIf(job -> setAside.containsKey(job.url()));
            dropFinishedAndOutdated(open);
        }
    }

    private void takeUncommitted(List<Job> jobs) {
        for (Job job : jobs) {
            job.missing()
                    .map(PassageInput::key)
                    .filter(uncommitted::containsKey)
                    .toList()
                    .forEach(key -> job.vectors().put(key, requireNonNull(uncommitted.get(key))));
        }
    }

    /** A text that several passages share is embedded once. */
    private List<PassageInput> nextBatch(List<Job> jobs) {
        Map<String, PassageInput> byKey = new LinkedHashMap<>();
        jobs.stream().flatMap(Job::missing).forEach(input -> byKey.putIfAbsent(input.key(), input));
        return byKey.values().stream().limit(batches.size()).toList();
    }

    private void dropFinishedAndOutdated(List<Job> open) throws IOException {
        for (Iterator<Job> each = open.iterator(); each.hasNext(); ) {
            Job job = each.next();
            if (job.missing().findAny().isEmpty()
                    || !store.read(job.url())
                            .map(VectorStore.Text::version)
                            .equals(Optional.of(job.text().version()))) {
                each.remove();
            }
        }
    }

    private void put(Job job) throws IOException {
        try {
            if (job.missing().findAny().isEmpty()) {
                store.put(job.text(), job.entries());
                madeProgress = true;
            } else if (!job.vectors().isEmpty()) {
                store.putUnfinished(job.text(), job.entries());
            }
        } catch (IllegalArgumentException e) {
            setAside.put(
                    job.url(),
                    new IOException(
                            "Its vectors have other dimensions than the earlier ones. If the model has changed, give the embedder a new name",
                            e));
        }
    }

    private void commitIfDue() throws IOException {
        if (uncommitted.size() >= MAX_UNCOMMITTED || System.nanoTime() - lastCommit >= BETWEEN_COMMITS.toNanos()) {
            commit();
        }
    }

    private void commit() throws IOException {
        store.commit();
        uncommitted.clear();
        lastCommit = System.nanoTime();
    }
}
