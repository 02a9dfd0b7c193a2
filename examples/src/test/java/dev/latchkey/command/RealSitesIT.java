package dev.latchkey.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the packaged command, in a 256 MB heap, on Debian's manuals of PostgreSQL and the JDK. */
@Timeout(300)
class RealSitesIT {
    /** Only redirects to the JDK's home page, and no page links to it. */
    private static final String UNLINKED = "/overview-summary.html";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "site.postgresql, vacuum, /sql-vacuum.html",
        "site.jdk, ConcurrentHashMap, /java.base/java/util/concurrent/ConcurrentHashMap.html"
    })
    void fetchesEveryPageOnceAndFindsTheObviousOne(String property, String query, String obvious) throws Exception {
        assertThat(System.getProperty(property))
                .as("the system property %s, which names the site's folder", property)
                .isNotNull();
        Path root = Path.of(System.getProperty(property));
        List<String> pages = pagesIn(root);
        try (Nginx nginx = new Nginx(root, folder.resolve("nginx"))) {
            JsonNode first = latchkey("crawl", nginx.url("/index.html"));
            List<String> requests = nginx.requests();
            JsonNode second = latchkey("crawl", nginx.url("/index.html"));

            assertThat(first.get("indexed").asInt()).isEqualTo(pages.size()).isGreaterThan(1_000);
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

    private static List<String> pagesIn(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.map(file -> "/" + root.relativize(file))
                    .filter(path -> path.endsWith(".html") && !path.equals(UNLINKED))
                    .sorted()
                    .toList();
        }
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
