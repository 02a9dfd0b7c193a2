package dev.latchkey.source;

import static dev.latchkey.source.Script.NO_CHECKPOINT;
import static dev.latchkey.source.Script.item;
import static dev.latchkey.source.Script.url;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.crawl.CrawlException;
import dev.latchkey.fixture.ForwardingIndex;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.testkit.Sight;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectorRestartTest {
    private final Script script = new Script();

    @TempDir
    Path folder;

    private volatile boolean diskIsFull;

    @Test
    void aFullPassThatWasCutGoesOnAfterARestartAndThenDeletes() {
        script.thenList("a", "b", "c").thenFail(new IOException("down"), "a").thenList("c");
        try (Appliance appliance = open()) {
            appliance.sources().sync("it");
            appliance.sources().syncFully("it");
        }

        try (Appliance appliance = open()) {
            appliance.sources().sync("it");

            assertThat(script.checkpoints()).containsExactly(NO_CHECKPOINT, NO_CHECKPOINT, "a");
            Sight.of(appliance, Identity.anonymous()).seesOnly(url("a"), url("c"));
        }
    }

    @Test
    void aFullPassSeesTheLastCheckpointAfterARestartUntilTheConnectorIsRemoved() {
        List<Optional<String>> seen = new ArrayList<>();
        Script.Pass look = out -> {
            seen.add(out.lastCheckpoint());
            throw new IOException("down");
        };
        script.thenList("a", "b").then(look).then(look).then(look);
        try (Appliance appliance = open()) {
            appliance.sources().sync("it");
        }

        try (Appliance appliance = open()) {
            appliance.sources().syncFully("it");
            appliance.sources().syncFully("it");
            appliance.sources().removeConnector("it");
            appliance.sources().sync("it");
        }

        assertThat(seen).containsExactly(Optional.of("b"), Optional.of("b"), Optional.empty());
    }

    @Test
    void anEndingComesAfterTheDeletionsAndNotAfterAFailure() {
        List<Long> documentsAtEndings = new ArrayList<>();
        try (Appliance appliance = open()) {
            Script.Pass listAndEnd = out -> {
                out.emit(item("a"));
                out.afterDeletions(() -> {
                    documentsAtEndings.add(appliance.sources().status("it").documents());
                    out.emit(item("last"));
                    out.checkpoint("ended");
                });
            };
            script.thenList("a", "b")
                    .then(out -> {
                        listAndEnd.into(out);
                        throw new IOException("down");
                    })
                    .then(listAndEnd)
                    .thenList();

            appliance.sources().sync("it");
            appliance.sources().syncFully("it");
            appliance.sources().syncFully("it");
            appliance.sources().sync("it");

            assertThat(documentsAtEndings).containsExactly(1L);
            assertThat(script.checkpoints()).endsWith("ended");
            Sight.of(appliance, Identity.anonymous()).seesOnly(url("a"), url("last"));
        }
    }

    @Test
    void anErrorInAnEndingFailsOnlyThePass() {
        script.then(out -> out.afterDeletions(() -> {
            throw new NoClassDefFoundError("a driver is missing");
        }));
        try (Appliance appliance = open()) {
            assertThat(appliance.sources().sync("it").failure()).contains("a driver is missing");
        }
    }

    @Test
    void aCheckpointIsNotSavedUnlessTheIndexHasCommitted() {
        script.thenList("a").thenList("b").thenList("b");
        try (Appliance appliance = open()) {
            appliance.sources().sync("it");
            diskIsFull = true;
            assertThatThrownBy(() -> appliance.sources().sync("it")).isInstanceOf(CrawlException.class);
            diskIsFull = false;
        }

        try (Appliance appliance = open()) {
            assertThat(appliance.sources().sync("it").indexed()).isEqualTo(1);

            assertThat(script.checkpoints()).containsExactly(NO_CHECKPOINT, "a", "a");
            Sight.of(appliance, Identity.anonymous()).seesOnly(url("a"), url("b"));
        }
    }

    @Test
    void anInterruptedPassKeepsWhatItHadAndLeavesTheIndexUsable() {
        script.thenFail(new InterruptedException(), "a").thenList("b");
        try (Appliance appliance = open()) {
            PassReport report = appliance.sources().sync("it");

            assertThat(Thread.interrupted()).isTrue();
            assertThat(report.failure()).isPresent();
            appliance.sources().sync("it");
            assertThat(script.checkpoints()).containsExactly(NO_CHECKPOINT, "a");
            Sight.of(appliance, Identity.anonymous()).seesOnly(url("a"), url("b"));
        }
    }

    @Test
    void closingEndsAPassThatWaitsAndDeletesNothing() throws InterruptedException {
        CountDownLatch waiting = new CountDownLatch(1);
        script.then(out -> out.emit(item("a"))).then(out -> {
            waiting.countDown();
            new CountDownLatch(1).await();
        });
        try (Appliance appliance = open()) {
            appliance.sources().sync("it");
        }

        try (Appliance appliance = open()) {
            appliance.start();
            waiting.await();
        }

        try (Appliance appliance = open()) {
            Sight.of(appliance, Identity.anonymous()).seesOnly(url("a"));
        }
    }

    @Test
    void aConnectorThatIsNoLongerSetUpCanBeRemoved() {
        script.thenList("a");
        try (Appliance appliance = open()) {
            appliance.sources().sync("it");
        }

        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.open(folder))
                .connector("other", script)
                .build()) {
            Sight visitor = Sight.of(appliance, Identity.anonymous()).seesOnly(url("a"));
            appliance.sources().removeConnector("it");
            visitor.seesNothing();
        }
    }

    private Appliance open() {
        SearchIndex index = new ForwardingIndex(LuceneIndex.open(folder)) {
            @Override
            public Set<Url> commit(long number) throws IOException {
                if (diskIsFull) {
                    throw new IOException("the disk is full");
                }
                return super.commit(number);
            }
        };
        return Appliance.builder()
                .index(index)
                .connector("it", script)
                .retries(0)
                .build();
    }
}
