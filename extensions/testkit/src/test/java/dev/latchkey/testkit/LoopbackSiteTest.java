package dev.latchkey.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LoopbackSiteTest {
    private final LoopbackSite site = new LoopbackSite();
    private final HttpClient client = HttpClient.newHttpClient();

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void servesWhatWasLastSetAndRecordsTheRequests() throws Exception {
        site.page("/a?b=c", "old").page("/a?b=c", "caf\u00e9").status("/gone", 410);

        assertThat(get("/a?b=c").body()).isEqualTo("caf\u00e9");
        assertThat(get("/gone").statusCode()).isEqualTo(410);
        assertThat(get("/a").statusCode()).isEqualTo(404);
        assertThat(site.requests()).containsExactly("/a?b=c", "/gone", "/a");
    }

    @Test
    void servesAFileUnderItsType() throws Exception {
        site.file("/a.csv", "text/csv", "a,b".getBytes(UTF_8));

        HttpResponse<String> response = get("/a.csv");

        assertThat(response.headers().firstValue("Content-Type")).contains("text/csv");
        assertThat(response.body()).isEqualTo("a,b");
    }

    @Test
    void theHomePageLinksToAllButRobotsTxtUntilItIsSet() throws Exception {
        site.page("/a?b&c", "a").page("/robots.txt", "");
        assertThat(get("/").body()).contains("href=\"/a?b&amp;c\"").doesNotContain("robots.txt");

        site.page("/", "home");
        assertThat(get("/").body()).isEqualTo("home");
    }

    @Test
    void failsAndRecovers() throws Exception {
        site.page("/a", "a").failing(true);
        assertThat(get("/a").statusCode()).isEqualTo(503);

        site.failing(false);
        assertThat(get("/a").body()).isEqualTo("a");
    }

    @Test
    void refusesAPathWithoutItsSlash() {
        assertThatThrownBy(() -> site.page("a.html", "a")).hasMessageContaining("/a.html");
        assertThatThrownBy(() -> site.url("a.html")).isInstanceOf(IllegalArgumentException.class);
    }

    private HttpResponse<String> get(String path) throws IOException, InterruptedException {
        return client.send(
                HttpRequest.newBuilder(URI.create(site.url(path))).build(), HttpResponse.BodyHandlers.ofString());
    }
}
