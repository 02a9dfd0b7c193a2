package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.latchkey.document.Document;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.http.HttpFetcher;
import dev.latchkey.testing.MapSink;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoppingTest extends CrawlFixture {
    private final CountDownLatch stalled = new CountDownLatch(1);

    @Test
    void closingEndsAStalledCrawlAndKeepsWhatItHad() throws Exception {
        stallOnSecondPage();
        Crawler opened = open("/");
        CompletableFuture<CrawlReport> report = CompletableFuture.supplyAsync(opened::crawlOnce);
        stalled.await();

        opened.close();

        assertThat(report.get().waiting()).isEqualTo(1);
        assertThat(sink.paths()).containsExactly("/");
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("latchkey"));
        assertThatIllegalStateException().isThrownBy(opened::crawlOnce).withMessage("The crawler is closed");
    }

    @Test
    void anInterruptEndsThePassAndTheNextOneFinishesTheJob() {
        Thread caller = Thread.currentThread();
        site.page("/", linksTo("a")).on("/a", exchange -> {
            caller.interrupt();
            stalled.await();
        });
        try (Crawler opened = open("/")) {
            assertThat(opened.crawlOnce().waiting()).isEqualTo(1);
            assertThat(Thread.interrupted()).isTrue();

            site.page("/a", "answered");
            CrawlReport rest = opened.crawlOnce();
            assertThat(rest.indexed()).isEqualTo(1);
            assertThat(rest.unchanged()).as("pages that were visited again").isZero();
        }
    }

    @Test
    void aFetchThatOutlivesItsPassTakesNoLinksFromTheNext() {
        Thread caller = Thread.currentThread();
        CountDownLatch askedAgain = new CountDownLatch(1);
        CountDownLatch firstAnswerRead = new CountDownLatch(1);
        site.page("/a", "linked").on("/", exchange -> {
            if (stalled.getCount() > 0) {
                stalled.countDown();
                caller.interrupt();
                askedAgain.await();
            } else {
                askedAgain.countDown();
                firstAnswerRead.await();
            }
            reply(exchange, 200, linksTo("a"));
        });
        crawler.fetcher(afterEachBody(firstAnswerRead::countDown));
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            assertThat(Thread.interrupted()).isTrue();

            assertThat(opened.crawlOnce().indexed()).isEqualTo(2);
        }
    }

    @Test
    void commitsWhileTheCrawlGoesOn() throws Exception {
        stallOnSecondPage();
        CountDownLatch committed = new CountDownLatch(1);
        MapSink watched = new MapSink() {
            @Override
            public synchronized void commit() throws IOException {
                super.commit();
                committed.countDown();
            }
        };
        crawler.commitInterval(Duration.ofSeconds(1));
        try (Crawler opened = crawler.build(scope.startAt(site.url("/")).build(), watched)) {
            CompletableFuture<CrawlReport> report = CompletableFuture.supplyAsync(opened::crawlOnce);
            committed.await();

            assertThat(watched.paths()).containsExactly("/");
            assertThat(report).isNotDone();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFailingSinkStopsTheCrawlAndTheWorkIsRepeated(boolean failsOnCommit) {
        site.page("/", "home", "ETag: \"1\"");
        AtomicBoolean full = new AtomicBoolean(true);
        MapSink failing = new MapSink() {
            @Override
            public synchronized void put(Document document) throws IOException {
                failIf(!failsOnCommit);
                super.put(document);
            }

            @Override
            public synchronized void commit() throws IOException {
                failIf(failsOnCommit);
                super.commit();
            }

            private void failIf(boolean here) throws IOException {
                if (here && full.get()) {
                    throw new IOException("No space left on device");
                }
            }
        };
        try (Crawler opened = crawler.build(scope.startAt(site.url("/")).build(), failing)) {
            assertThatExceptionOfType(CrawlException.class)
                    .isThrownBy(opened::crawlOnce)
                    .withMessageStartingWith("The index cannot")
                    .withMessageEndingWith("No space left on device");

            full.set(false);
            assertThat(opened.crawlOnce().indexed()).isEqualTo(1);
        }
    }

    private static Fetcher afterEachBody(Runnable action) {
        Fetcher http = HttpFetcher.create();
        return new Fetcher() {
            @Override
            public Set<String> schemes() {
                return http.schemes();
            }

            @Override
            public FetchResult fetch(FetchRequest request) throws IOException {
                FetchResult result = http.fetch(request);
                if (!(result instanceof Content content)) {
                    return result;
                }
                InputStream watched = new FilterInputStream(content.body()) {
                    @Override
                    public void close() throws IOException {
                        super.close();
                        action.run();
                    }
                };
                return Content.builder(watched, content.access())
                        .contentType(content.contentType())
                        .build();
            }

            @Override
            public void close() {
                http.close();
            }
        };
    }

    private void stallOnSecondPage() {
        site.page("/", linksTo("a")).on("/a", exchange -> {
            exchange.sendResponseHeaders(200, 1000);
            exchange.getResponseBody().flush();
            stalled.countDown();
            new CountDownLatch(1).await();
        });
        // With one connection, the first page is done before the second is asked for.
        crawler.hostLoad(1);
    }
}
