package dev.latchkey.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.Item;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Syncs a connector whose repository is slow to give each body, with several bodies open at once and with one. */
record SlowBodies(Bench bench, List<String> pages) {
    private static final int BODIES = 200;
    private static final int WORDS = 1_000;
    private static final int LATENCY_MILLIS = 50;
    private static final int MAX_OPEN_BODIES = 8;

    static void run(Bench bench) throws Exception {
        Words words = new Words(5);
        SlowBodies repository = new SlowBodies(
                bench,
                Stream.generate(() -> "<p>" + words.next(WORDS)).limit(BODIES).toList());
        Bench.Race race = bench.race(
                () -> repository.sync(
                        (checkpoint, out) -> out.withOpenBodies(MAX_OPEN_BODIES, () -> repository.list(out))),
                () -> repository.sync((checkpoint, out) -> repository.list(out)));
        Bench.print(
                "A connector whose 200 bodies take 50 ms each, with 8 open at once: times as fast",
                race.ours(),
                "one at a time " + race.other(),
                race.other().median() / race.ours().median(),
                Target.atLeast(5));
    }

    private double sync(Connector connector) throws Exception {
        Path data = bench.empty("data");
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.open(data))
                .connector("slow", connector)
                .build()) {
            return Bench.time(
                    () -> Bench.require(appliance.sources().sync("slow").indexed(), (long) BODIES, "bodies"));
        }
    }

    private void list(Emitter out) throws IOException {
        Acl readers = Acl.builder().permitGroups("staff").build();
        for (int number = 0; number < BODIES; number++) {
            String page = pages.get(number);
            out.emit(Item.builder("ecm://pages/" + number, readers)
                    .version("1")
                    .body("text/html", () -> openSlowly(page))
                    .build());
            out.checkpoint(String.valueOf(number));
        }
    }

    private static InputStream openSlowly(String page) throws InterruptedIOException {
        try {
            Thread.sleep(LATENCY_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the download was interrupted");
        }
        return new ByteArrayInputStream(page.getBytes(UTF_8));
    }
}
