package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.latchkey.rig.Nginx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the packaged command, in a 256 MB heap, on Debian's manuals of PostgreSQL and the JDK. */
@Timeout(300)
class RealSitesIT {
    /** The crawl asks for this whenever a page may be a notice that the site sends for any URL. */
    private static final String PROBE = "/latchkey-no-such-page";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "POSTGRESQL, vacuum, /sql-vacuum.html",
        "JDK, ConcurrentHashMap, /java.base/java/util/concurrent/ConcurrentHashMap.html"
    })
    void fetchesEveryPageOnceAndFindsTheObviousOne(RealSite site, String query, String obvious) throws Exception {
        List<String> pages = site.pages();
        try (Nginx nginx = Nginx.serve(site.root(), folder.resolve("nginx"))) {
            JsonNode first = latchkey("crawl", nginx.url("/index.html"));
            List<String> requests = nginx.requests();
            List<String> served = nginx.bodiesSent();
            JsonNode second = latchkey("crawl", nginx.url("/index.html"));

            assertThat(first.get("indexed").asInt()).isEqualTo(pages.size());
            assertThat(requests).filteredOn(request -> !request.endsWith(PROBE)).doesNotHaveDuplicates();
            assertThat(requests).filteredOn(request -> request.endsWith(PROBE)).hasSizeLessThan(pages.size() / 20);
            assertThat(served).isEqualTo(pages);
            assertThat(second.get("unchanged").asInt()).isEqualTo(pages.size());
            assertThat(nginx.bodiesSent()).as("bodies sent in both passes").hasSameSizeAs(pages);
            assertThat(latchkey("search", query, "--limit", "3").findValuesAsText("url"))
                    .contains(nginx.url(obvious));
        }
    }

    /** A cap on the size of files makes writes fail as a full disk does, and needs no rights. */
    @Test
    void stopsClearlyOnAFullDiskAndGoesOnOnceThereIsRoom() throws Exception {
        try (Nginx nginx = Nginx.serve(RealSite.JDK.root(), folder.resolve("nginx"))) {
            int before = latchkey("crawl", nginx.url("/java.sql/module-summary.html"))
                    .get("indexed")
                    .asInt();
            Process cramped = start(List.of("prlimit", "--fsize=3000000"), "crawl", nginx.url("/index.html"));

            assertThat(cramped.waitFor()).isEqualTo(1);
            assertThat(log()).containsPattern("latchkey: (The index cannot|The crawl cannot keep its state)");
            int kept = latchkey("search", "site:127.0.0.1").get("total").asInt();
            latchkey("crawl", nginx.url("/index.html"));

            int pages = RealSite.JDK.pages().size();
            assertThat(kept).isPositive().isBetween(before, pages - 1);
            JsonNode states = latchkey("status").at("/hosts/0/urls");
            assertThat(states.path("INDEXED").asInt() + states.path("UNCHANGED").asInt())
                    .isEqualTo(pages);
        }
    }

    private JsonNode latchkey(String... args) throws IOException, InterruptedException {
        Process process = start(List.of(), args);
        JsonNode result = new ObjectMapper().readTree(process.getInputStream());
        assertThat(process.waitFor()).as(log()).isZero();
        return result;
    }

    private Process start(List<String> wrapper, String... args) throws IOException {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        List<String> command = new ArrayList<>(wrapper);
        command.addAll(List.of(java.toString(), "-Xmx256m", "-jar", System.getProperty("latchkey.jar")));
        command.addAll(List.of(args));
        command.addAll(List.of("--data", folder.resolve("data").toString(), "--json"));
        return new ProcessBuilder(command)
                .redirectError(folder.resolve("stderr").toFile())
                .start();
    }

    private String log() throws IOException {
        return Files.readString(folder.resolve("stderr"));
    }
}
