package dev.latchkey.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.url.FileUrls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the crawler does for any fetcher of folders. */
class FolderTest extends CrawlFixture implements Fetcher {
    private final AtomicInteger fetches = new AtomicInteger();
    private final AtomicInteger bodiesRead = new AtomicInteger();
    private volatile int listedUpTo = Integer.MAX_VALUE;
    private volatile boolean down;
    private volatile Access access = Acl.builder().permitUsers("ann").build();

    @BeforeEach
    void startAtTheFolder() {
        crawler.fetcher(this);
        scope.startAt("smb://files/hr/");
    }

    @Test
    void aListingThatIsCutShortAddsWhatItGaveAndDeletesNothing() {
        try (Crawler opened = open()) {
            listedUpTo = 30;
            assertThat(opened.crawlOnce().failures()).singleElement().asString().contains("cut short");
            assertThat(sink.paths()).hasSize(30);

            listedUpTo = 0;
            assertThat(opened.crawlOnce().unchanged()).isEqualTo(30);
        }
    }

    @Test
    void neitherAnUnchangedFileNorNewPermissionsCostARead() {
        try (Crawler opened = open()) {
            assertThat(opened.crawlOnce().folders()).isOne();
            assertThat(opened.crawlOnce().unchanged()).isEqualTo(200);
            access = Acl.builder().permitUsers("bob").build();
            opened.crawlOnce();
        }

        assertThat(bodiesRead).hasValue(200);
        assertThat(sink.get("smb://files/hr/7.txt").access()).isEqualTo(access);
        assertThat(sink.get("smb://files/hr/7.txt").text()).isEqualTo("text");
    }

    @Test
    void aServerThatIsDownIsReportedAndNotAskedForEachFile() {
        try (Crawler opened = open()) {
            opened.crawlOnce();
            down = true;
            fetches.set(0);

            assertThat(opened.crawlOnce().sitesDown()).containsEntry("files", "no route");
        }

        assertThat(fetches).hasValueLessThan(100);
        assertThat(sink.paths()).hasSize(200);
    }

    @Override
    public Set<String> schemes() {
        return Set.of("smb");
    }

    @Override
    public FetchResult fetch(FetchRequest request) {
        fetches.incrementAndGet();
        if (down) {
            return new FetchResult.Down("no route");
        }
        if (request.url().fileName().isEmpty()) {
            return new FetchResult.Folder(IntStream.range(0, 200).mapToObj(number -> {
                if (number == listedUpTo) {
                    throw new UncheckedIOException(new IOException("reset"));
                }
                return FileUrls.child(request.url(), number + ".txt", false);
            }));
        }
        Content.Opener bytes = () -> {
            bodiesRead.incrementAndGet();
            return new ByteArrayInputStream("text".getBytes(UTF_8));
        };
        return Content.builder(Content.lazily(bytes), access)
                .version("1")
                .sameBytes(request.version().equals(Optional.of("1")))
                .build();
    }
}
