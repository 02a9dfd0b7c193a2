package dev.latchkey.embed;

import dev.latchkey.index.Embedding;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/**
 * Sends passages to the embedder, and finds out whom to blame when it fails. If it refuses even a plain word, it is down. If not, the
 * batch is halved until it is taken, or one passage is left.
 *
 * @param size the most passages in one call
 */
record Batches(Embedder embedder, String model, int size, BooleanSupplier isStopped) {
    private static final String PROBE = "test";

    /** The embedder works, but not for one passage. */
    static final class RefusedException extends IOException {
        private final String key;

        RefusedException(String key, IOException cause) {
            super(cause.getMessage(), cause);
            this.key = key;
        }

        String key() {
            return key;
        }
    }

    /** Hands over each vector with its passage's key, as soon as it has come. A vector of zeros is empty. */
    void embed(List<PassageInput> batch, BiConsumer<String, Optional<Embedding>> receiver) throws IOException {
        List<Optional<Embedding>> vectors;
        try {
            vectors = call(batch.stream().map(PassageInput::text).toList());
        } catch (IOException e) {
            call(List.of(PROBE));
            if (batch.size() == 1) {
                throw new RefusedException(batch.get(0).key(), e);
            }
            embed(batch.subList(0, batch.size() / 2), receiver);
            embed(batch.subList(batch.size() / 2, batch.size()), receiver);
            return;
        }
        for (int index = 0; index < batch.size(); index++) {
            receiver.accept(batch.get(index).key(), vectors.get(index));
        }
    }

    /** An embedder may swallow the interrupt that is to stop it. */
    void checkRunning() throws InterruptedIOException {
        if (isStopped.getAsBoolean()) {
            throw new InterruptedIOException("Embedding was stopped");
        }
    }

    private List<Optional<Embedding>> call(List<String> texts) throws IOException {
        checkRunning();
        try {
            List<float[]> vectors = embedder.embed(texts);
            if (vectors.size() != texts.size()) {
                throw new IOException("it gave " + vectors.size() + " vectors for " + texts.size() + " passages");
            }
            return vectors.stream().map(vector -> Embedding.of(model, vector)).toList();
        } catch (IOException | RuntimeException | LinkageError e) {
            throw new IOException("The embedder failed: " + e, e);
        }
    }
}
