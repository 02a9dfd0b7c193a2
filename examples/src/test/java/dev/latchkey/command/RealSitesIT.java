package dev.latchkey.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the packaged command, in a 256 MB heap, on Debian's manuals of PostgreSQL and the JDK. */
@Timeout(300)
class RealSitesIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "POSTGRESQL, vacuum, /sql-vacuum.html",
        "JDK, ConcurrentHashMap, /java.base/java/util/concurrent/ConcurrentHashMap.html"
    })
    void fetchesEveryPageOnceAndFindsTheObviousOne(RealSite site, String query, String obvious) throws Exception {
        List<String> pages = site.pages();
        try (Nginx nginx = new Nginx(site.root(), folder.resolve("nginx"))) {
            JsonNode first = latchkey("crawl", nginx.url("/index.html"));
            List<String> requests = nginx.requests();
            JsonNode second = latchkey("crawl", nginx.url("/index.html"));

            assertThat(first.get("indexed").asInt()).isEqualTo(pages.size());
            assertThat(requests).doesNotHaveDuplicates();
            assertThat(served(requests)).isEqualTo(pages);
            assertThat(second.get("unchanged").asInt()).isEqualTo(pages.size());
            assertThat(served(nginx.requests()))
                    .as("bodies sent in both passes")
                    .hasSameSizeAs(pages);
            assertThat(latchkey("search", query, "--limit", "3").findValuesAsText("url"))
                    .contains(nginx.url(obvious));
        }
    }

    private static List<String> served(List<String> requests) {
        return requests.stream()
                .filter(line -> line.startsWith("200 "))
                .map(line -> line.substring(4))
                .sorted()
                .toList();
    }

    private JsonNode latchkey(String... args) throws IOException, InterruptedException {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        List<String> command = new ArrayList<>(List.of(java.toString(), "-Xmx256m", "-jar", "target/latchkey.jar"));
        command.addAll(List.of(args));
        command.addAll(List.of("--data", folder.resolve("data").toString(), "--json"));
        Path log = folder.resolve("stderr");
        Process process =
                new ProcessBuilder(command).redirectError(log.toFile()).start();
        JsonNode result = new ObjectMapper().readTree(process.getInputStream());
        assertThat(process.waitFor()).as(Files.readString(log)).isZero();
        return result;
    }
}
