package dev.latchkey.crawl.internal.source;

import dev.latchkey.access.Access;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.read.Digests;
import dev.latchkey.crawl.internal.read.Download;
import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.crawl.internal.read.ExtractionPermits;
import dev.latchkey.extract.Extraction;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.source.Item;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;

/**
 * An item's body on its way to text. It is downloaded and extracted when its item is written, unless that was begun ahead. Either way,
 * a failure is thrown to whoever writes the item. Only the emitting thread calls it.
 */
final class ItemBody implements AutoCloseable {
    private record Downloaded(RawContent bytes, String fingerprint) {}

    private final Item item;
    private final Settings settings;
    private final ExtractionPermits permits;
    private final Task<Downloaded> download = new Task<>(this::download);

    /** Its result is empty if the index seemed to have the text. */
    private Optional<Task<Optional<Extraction>>> extraction = Optional.empty();

    ItemBody(Item item, Settings settings, ExtractionPermits permits) {
        this.item = item;
        this.settings = settings;
        this.permits = permits;
    }

    /** What stands for the content of an item that states its version. */
    static Optional<String> fingerprintByVersion(Item item) {
        return item.version().map(version -> "version " + version);
    }

    Url url() {
        return item.url();
    }

    /** Text that changes when the content does. Without a version, the body is downloaded for it. */
    String fingerprint() throws IOException, InterruptedException {
        Optional<String> byVersion = fingerprintByVersion(item);
        return byVersion.isPresent() ? byVersion.get() : downloaded().fingerprint();
    }

    /** Uses the page while the permit that bounds its memory is held. */
    <T> T extract(Function<ExtractedPage, T> use) throws IOException, InterruptedException {
        Content content = contentOf(InputStream.nullInputStream());
        Function<Extraction, T> asPage = text -> use.apply(new ExtractedPage(url(), content, text, settings));
        Optional<Extraction> ahead = extraction.isPresent() ? extraction.get().get() : Optional.empty();
        return ahead.isPresent()
                ? asPage.apply(ahead.get())
                : permits.extract(url(), downloaded().bytes(), asPage);
    }

    void downloadAhead(Executor executor) {
        executor.execute(download);
    }

    /** Has the body extracted once it is downloaded, unless that is begun already or too many texts are waiting. */
    void tryExtractAhead(Executor executor, Predicate<String> fingerprintIsIndexed) {
        if (extraction.isEmpty() && permits.ahead().tryAcquire()) {
            extraction = Optional.of(new Task<>(() -> {
                Downloaded body = download.get();
                return fingerprintIsIndexed.test(body.fingerprint())
                        ? Optional.empty()
                        : Optional.of(permits.extract(url(), body.bytes(), text -> text));
            }));
            executor.execute(extraction.get());
        }
    }

    Optional<Throwable> downloadFailure() {
        return download.failure();
    }

    /** Whether all that was begun ahead has ended. */
    boolean isReady() {
        return lastTask().hasEnded();
    }

    void awaitReady() throws InterruptedException {
        lastTask().await();
    }

    /** Asks the work that was begun ahead to stop, and does not wait for that. */
    void interrupt() {
        extraction.ifPresent(Task::interrupt);
        download.interrupt();
    }

    /** Returns once no thread works on the body, and none will. */
    @Override
    public void close() {
        download.cancel();
        extraction.ifPresent(task -> {
            task.cancel();
            permits.ahead().release();
        });
        extraction = Optional.empty();
        download.result().ifPresent(body -> IOUtils.closeQuietly(body.bytes()::close));
    }

    private Task<?> lastTask() {
        return extraction.isPresent() ? extraction.get() : download;
    }

    private Downloaded downloaded() throws IOException, InterruptedException {
        download.run();
        return download.get();
    }

    private Downloaded download() throws IOException {
        RawContent bytes = null;
        try (InputStream stream = item.body().orElseThrow().opener().open()) {
            bytes = Download.of(url(), contentOf(stream), settings.limits());
            Optional<String> byVersion = fingerprintByVersion(item);
            return new Downloaded(bytes, byVersion.isPresent() ? byVersion.get() : "bytes " + Digests.ofBody(bytes));
        } catch (IOException | RuntimeException e) {
            if (bytes != null) {
                bytes.close();
            }
            throw e;
        }
    }

    private Content contentOf(InputStream stream) {
        return Content.builder(stream, Access.SECURE)
                .contentType(item.body().orElseThrow().contentType())
                .build();
    }
}
