package dev.latchkey.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.credential.Secret;
import dev.latchkey.opensearch.SimulatedCluster.Reply;
import dev.latchkey.opensearch.SimulatedCluster.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

/** Log levels are fixed when a class is loaded, so the index runs in a JVM of its own. */
class LoggingTest extends SimulatorFixture {
    private static final String PASSWORD = "sesame";
    private static final String TOKEN = Base64.getEncoder().encodeToString(("crawler:" + PASSWORD).getBytes(UTF_8));
    private static final String TEXT = "payroll";

    @Test
    void noLevelPrintsThePasswordOrADocument() throws Exception {
        Queue<Reply> failures =
                new ConcurrentLinkedQueue<>(List.of(Reply.error(503, "away", "not for Basic " + TOKEN), Reply.HANG_UP));
        cluster.fault = request -> request.is("_bulk") ? Optional.ofNullable(failures.poll()) : Optional.empty();

        String log = outputOfWriter();

        assertThat(cluster.storedUrls()).hasSize(1);
        assertThat(cluster.requests).extracting(Request::authorization).containsOnly("Basic " + TOKEN);
        assertThat(log).contains("Trying again").doesNotContain(PASSWORD, TOKEN, TEXT);
    }

    private String outputOfWriter() throws IOException, InterruptedException {
        Process writer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=trace",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        cluster.indexUrl())
                .redirectErrorStream(true)
                .start();
        try {
            String output = new String(writer.getInputStream().readAllBytes(), UTF_8);
            assertThat(writer.waitFor()).as(output).isZero();
            return output;
        } finally {
            writer.destroyForcibly();
        }
    }

    static final class Writer {
        private Writer() {}

        public static void main(String[] arguments) throws IOException {
            try (OpenSearchIndex index = OpenSearchIndex.builder()
                    .password("crawler", Secret.of(PASSWORD))
                    .open(arguments[0])) {
                index.put(page("a").toBuilder().text(TEXT).build());
            }
        }
    }
}
