package dev.latchkey.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.source.FeedHeader;
import dev.latchkey.testkit.LoopbackSite;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeedClientTest {
    @AutoClose
    final LoopbackSite server = new LoopbackSite();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"METADATA_AND_URL, /xmlfeed, datasource, metadata-and-url", "FULL_GROUPS, /xmlgroups, groupsource, full"
    })
    void postsTheFormOfTheProtocol(FeedHeader.Type type, String path, String field, String word) throws IOException {
        AtomicReference<String> form = new AtomicReference<>();
        server.handle(path, exchange -> {
            form.set(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("Success".getBytes(UTF_8));
        });

        push(type);

        assertThat(form.get())
                .containsSubsequence(
                        '"' + field + '"',
                        "\r\n\r\ndocs\r\n",
                        "\"feedtype\"",
                        "\r\n\r\n" + word + "\r\n",
                        "\"data\"",
                        "\r\n\r\n<é/>\r\n");
    }

    @Test
    void withNoOtherHeaderAFeedGoesUnderItsOwn() throws IOException {
        AtomicReference<String> form = new AtomicReference<>();
        server.handle("/xmlfeed", exchange -> {
            form.set(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("Success".getBytes(UTF_8));
        });

        FeedClient.to(URI.create(server.url("/xmlfeed")))
                .push(Files.writeString(folder.resolve("feed.xml"), Feeds.feed("crm", "incremental")));

        assertThat(form.get()).contains("\r\n\r\ncrm\r\n", "\r\n\r\nincremental\r\n");
    }

    @Test
    void anyOtherReplyIsAFailureEvenWithStatus200() {
        server.page("/xmlfeed", "Error - Unauthorized Request");

        assertThatIOException()
                .isThrownBy(() -> push(FeedHeader.Type.FULL))
                .withMessageContaining("Unauthorized Request");
    }

    @Test
    void readsTheBacklog() throws IOException {
        server.page("/getbacklogcount", "3\n");

        assertThat(FeedClient.to(server.url("/")).backlog()).isEqualTo(3);
    }

    private void push(FeedHeader.Type type) throws IOException {
        FeedClient.to(server.url("/"))
                .push(new FeedHeader("docs", type), Files.writeString(folder.resolve("feed.xml"), "<é/>"));
    }
}
