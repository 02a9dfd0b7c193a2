package dev.latchkey.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.feed.FeedClient;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.testkit.LoopbackSite;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeCommandTest {
    @TempDir
    Path folder;

    @Test
    void crawlsWhatIsFedAndKeepsOutWhatTheLastCrawlExcluded() throws Exception {
        try (LoopbackSite site = new LoopbackSite()) {
            CountDownLatch fetched = new CountDownLatch(1);
            site.page("/", "apples <a href=private>private</a>")
                    .page("/private", "apples")
                    .handle("/fed", exchange -> {
                        exchange.sendResponseHeaders(404, -1);
                        fetched.countDown();
                    });
            crawl(site.url("/"), "--exclude", "/private");
            Path feed = Files.writeString(
                    folder.resolve("feed.xml"),
                    "<gsafeed><group><record url='%s' mimetype='text/html'/></group></gsafeed>"
                            .formatted(site.url("/fed")));

            try (Running serve = new Running("serve", "--data", data())) {
                FeedClient.to(serve.printed("Feeds").replace("xmlfeed", ""))
                        .push(new FeedHeader("web", FeedHeader.Type.INCREMENTAL), feed);
                fetched.await();

                Connection browser = Jsoup.newSession();
                browser.newRequest(serve.printed("Administrator")).get();
                assertThat(browser.newRequest(serve.printed("Search") + "admin/crawl/url?url=" + site.url("/private"))
                                .get()
                                .select("dt:contains(Patterns) + dd")
                                .text())
                        .contains("do-not-crawl");
            }
        }
    }

    @Test
    void doesNotCrawlWithoutTheCredentialsOfTheLastCrawl() throws Exception {
        try (LoopbackSite site = new LoopbackSite().page("/", "apples")) {
            Path credentials = Files.writeString(
                    folder.resolve("credentials.json"),
                    "[{\"pattern\": \"%s\", \"user\": \"crawler\", \"password\": \"pw\"}]".formatted(site.url("/")));
            crawl(site.url("/"), "--credentials", credentials.toString());

            try (Running serve = new Running("serve", "--data", data())) {
                Connection browser = Jsoup.newSession();
                browser.newRequest(serve.printed("Administrator")).get();

                assertThat(serve.lines.get(0)).contains("--credentials");
                assertThat(browser.newRequest(serve.printed("Search") + "admin/crawl")
                                .get()
                                .text())
                        .contains("Not running");
            }
        }
    }

    @Test
    void servesANewFolderWithoutAFeedPort() throws Exception {
        try (Running serve = new Running("serve", "--data", data())) {
            assertThat(serve.lines)
                    .noneMatch(line -> line.startsWith("Feeds"))
                    .anyMatch(line -> line.contains("--follow"));
            assertThat(Jsoup.connect(serve.printed("Search") + "?q=apples")
                            .get()
                            .text())
                    .contains("No results");
        }
    }

    private String data() {
        return folder.resolve("data").toString();
    }

    private void crawl(String... args) {
        StringWriter err = new StringWriter();
        String[] words = Stream.concat(Stream.of("crawl", "--data", data()), Stream.of(args))
                .toArray(String[]::new);
        assertThat(Latchkey.run(new PrintWriter(new StringWriter()), new PrintWriter(err), words))
                .as(err.toString())
                .isZero();
    }
}
