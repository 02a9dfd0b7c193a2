package dev.latchkey.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** What every {@link Fetcher} must do. A test class implements this, and so inherits the tests. */
public interface FetcherContract {
    /** A source that the tests can change, and that needs no login. */
    interface Source extends AutoCloseable {
        /** A new fetcher of it. */
        Fetcher fetcher() throws Exception;

        /** Adds or replaces a document in UTF-8, and returns its URL. */
        String put(String name, String text) throws Exception;

        /** Deletes a document. */
        void delete(String name) throws Exception;

        /** Makes it fail from now on, as in an outage. */
        void breakDown() throws Exception;

        @Override
        default void close() throws IOException {}
    }

    /** A new, empty source. */
    Source newSource() throws Exception;

    @Test
    default void givesEachUrlItsOwnBytesOnManyThreads() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try (Source source = newSource();
                Fetcher fetcher = source.fetcher()) {
            List<Callable<String>> reads = new ArrayList<>();
            for (int number = 0; number < 20; number++) {
                Url url = Url.of(source.put(number + ".txt", "caf\u00e9 " + number));
                assertTrue(fetcher.schemes().contains(url.scheme()), "It must name its scheme");
                reads.add(() -> textOf(fetcher.fetch(FetchRequest.of(url))));
            }

            List<Future<String>> texts = threads.invokeAll(reads);

            for (int number = 0; number < texts.size(); number++) {
                assertEquals("caf\u00e9 " + number, texts.get(number).get());
            }
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    default void neverTakesAChangedDocumentForUnchanged() throws Exception {
        try (Source source = newSource();
                Fetcher fetcher = source.fetcher()) {
            FetchRequest first = FetchRequest.of(Url.of(source.put("a.txt", "old")));
            Content old = assertInstanceOf(Content.class, fetcher.fetch(first));
            old.body().close();
            source.put("a.txt", "newer");
            fetcher.refresh();

            FetchResult again =
                    fetcher.fetch(old.version().map(first::withVersion).orElse(first));

            assertEquals("newer", textOf(again));
        }
    }

    @Test
    default void saysThatADeletedDocumentIsGone() throws Exception {
        try (Source source = newSource();
                Fetcher fetcher = source.fetcher()) {
            Url url = Url.of(source.put("a.txt", "text"));
            source.delete("a.txt");

            assertInstanceOf(FetchResult.Gone.class, fetcher.fetch(FetchRequest.of(url)));
        }
    }

    @Test
    default void doesNotTakeAnOutageForADeletion() throws Exception {
        try (Source source = newSource();
                Fetcher fetcher = source.fetcher()) {
            FetchRequest request = FetchRequest.of(Url.of(source.put("a.txt", "text")));
            textOf(fetcher.fetch(request));
            source.breakDown();

            Optional<FetchResult> result;
            try {
                result = Optional.of(fetcher.fetch(request));
            } catch (IOException outage) {
                result = Optional.empty();
            }

            result.ifPresent(answer -> assertTrue(
                    answer instanceof FetchResult.TryLater
                            || answer instanceof FetchResult.Down
                            || answer instanceof FetchResult.Failed,
                    "An outage must leave the indexed copy alone, but the answer is " + answer));
        }
    }

    private static String textOf(FetchResult result) throws IOException {
        Content content = assertInstanceOf(Content.class, result);
        try (InputStream body = content.body()) {
            assertFalse(content.sameBytes(), "These bytes were never fetched");
            return new String(body.readAllBytes(), UTF_8);
        }
    }
}
