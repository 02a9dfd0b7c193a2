package dev.latchkey;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.Item;
import dev.latchkey.testing.TestSite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Much work on long documents at once, under default settings. */
@Timeout(300)
class SmallHeapTest {
    private static final String SENTENCE = " The operator\u2019s duty is to inspect the valve before each shift.";

    /** The JDK keeps a buffer outside the heap for each thread's largest read, so a few threads show what many would. */
    private static final String LITTLE_DIRECT_MEMORY = "-XX:MaxDirectMemorySize=16m";

    @ParameterizedTest
    @ValueSource(
            classes = {LargePagesOnSixteenHosts.class, LongBodiesFromSixteenConnectors.class, ThirtyTwoSearches.class})
    void fitsIn256Megabytes(Class<?> work, @TempDir Path folder) throws Exception {
        Files.createDirectory(OwnJvm.temporaryFolderIn(folder));

        OwnJvm.run(folder, work, LITTLE_DIRECT_MEMORY);
    }

    static final class LargePagesOnSixteenHosts {
        private LargePagesOnSixteenHosts() {}

        public static void main(String[] arguments) throws Exception {
            byte[] piece = ("<p>some words" + " ".repeat(10_000)).getBytes(UTF_8);
            List<TestSite> sites = new ArrayList<>();
            try {
                for (int host = 0; host < 16; host++) {
                    TestSite site = TestSite.start();
                    sites.add(site);
                    site.on("/", exchange -> {
                        exchange.getResponseHeaders().add("Content-Type", "text/html");
                        exchange.sendResponseHeaders(200, 0);
                        for (int pieces = 0; pieces < 500; pieces++) {
                            exchange.getResponseBody().write(piece);
                        }
                    });
                }
                String[] starts = sites.stream().map(site -> site.url("/")).toArray(String[]::new);
                try (Appliance appliance = in(arguments[0]).startAt(starts).build()) {
                    assertThat(appliance.crawlOnce().indexed()).isEqualTo(16);
                }
            } finally {
                sites.forEach(TestSite::close);
            }
        }
    }

    static final class LongBodiesFromSixteenConnectors {
        private LongBodiesFromSixteenConnectors() {}

        public static void main(String[] arguments) throws Exception {
            String text = SENTENCE.repeat(75_000);
            byte[] page = text.getBytes(UTF_8);
            ApplianceBuilder builder = in(arguments[0]);
            for (int number = 0; number < 16; number++) {
                Item item = number % 2 == 0
                        ? Bodies.item("page" + number, Access.PUBLIC, "text/html", page)
                        : Bodies.zipped("file" + number, Access.PUBLIC, text);
                builder.connector("source" + number, (checkpoint, out) -> out.emit(item));
            }
            try (Appliance appliance = builder.build()) {
                atOnce(
                        16,
                        number -> assertThat(appliance
                                        .sources()
                                        .sync("source" + number)
                                        .indexed())
                                .isOne());
            }
        }
    }

    static final class ThirtyTwoSearches {
        private ThirtyTwoSearches() {}

        public static void main(String[] arguments) throws Exception {
            try (Appliance appliance = in(arguments[0]).build()) {
                for (int number = 0; number < 3; number++) {
                    appliance.put(Document.builder("docs://all/" + number, Access.PUBLIC)
                            .text("manual " + number + SENTENCE.repeat(37_000))
                            .build());
                }
                atOnce(
                        32,
                        number -> assertThat(appliance.search("manual", Identity.anonymous()))
                                .hasSize(3));
                atOnce(
                        32,
                        number -> assertThat(appliance.cachedCopy("docs://all/0", Identity.anonymous()))
                                .isPresent());
            }
        }
    }

    private static ApplianceBuilder in(String folder) {
        return Appliance.builder().index(LuceneIndex.open(Path.of(folder, "data")));
    }

    private static void atOnce(int threads, IntConsumer work) throws Exception {
        CyclicBarrier start = new CyclicBarrier(threads);
        List<FutureTask<Integer>> tasks = new ArrayList<>();
        for (int thread = 0; thread < threads; thread++) {
            FutureTask<Integer> task = new FutureTask<>(() -> {
                int number = start.await();
                work.accept(number);
                return number;
            });
            tasks.add(task);
            new Thread(task).start();
        }
        for (FutureTask<Integer> task : tasks) {
            task.get();
        }
    }
}
