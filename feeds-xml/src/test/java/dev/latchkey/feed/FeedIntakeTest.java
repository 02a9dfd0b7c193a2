package dev.latchkey.feed;

import static dev.latchkey.feed.Feeds.DOCS;
import static dev.latchkey.feed.Feeds.bytes;
import static dev.latchkey.feed.Feeds.full;
import static dev.latchkey.feed.Feeds.incremental;
import static dev.latchkey.feed.Feeds.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Identity;
import dev.latchkey.feed.FeedStatus.State;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.testkit.Sight;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class FeedIntakeTest {
    @TempDir
    Path folder;

    /** Accepts three feeds, says so in the middle of the second, and hangs there. */
    static final class Victim {
        private Victim() {}

        public static void main(String[] args) throws Exception {
            Path folder = Path.of(args[0]);
            CountDownLatch stuck = new CountDownLatch(1);
            Appliance appliance = appliance(folder)
                    .hook(document -> {
                        if (document.text().contains("stall")) {
                            stuck.countDown();
                            new Semaphore(0).acquireUninterruptibly();
                        }
                        return Optional.of(document);
                    })
                    .build();
            FeedIntake intake = intake(folder, appliance);
            intake.accept(bytes(full(record("a", "one"), record("b", "one"))));
            intake.accept(bytes(full(record("c", "two"), record("d", "stall"))));
            intake.accept(bytes(incremental(record("c", "three"))));
            stuck.await();
            System.out.println("accepted");
            System.in.read();
        }
    }

    /** Accepts a feed whose content needs a temporary file, and says what came of it. */
    static final class Spooler {
        private Spooler() {}

        public static void main(String[] args) throws Exception {
            Path folder = Path.of(args[0]);
            try (Appliance appliance = appliance(folder).build();
                    FeedIntake intake = intake(folder, appliance)) {
                FeedStatus feed = intake.accept(bytes(full(record("large", "word ".repeat(100_000)))));
                try {
                    System.out.println(intake.await(feed));
                } catch (IOException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }

    @Test
    void aFeedWaitsWhileItsContentCannotBeSpooled() throws Exception {
        Process spooler =
                launch(Spooler.class, "-Djava.io.tmpdir=" + folder.resolve("absent"), "-Dorg.sqlite.tmpdir=" + folder);
        try (BufferedReader said = spooler.inputReader()) {
            assertThat(said.lines().toList()).singleElement().asString().contains("temporary file");
        } finally {
            spooler.destroyForcibly().waitFor();
        }

        try (Appliance appliance = appliance(folder).build();
                FeedIntake intake = intake(folder, appliance)) {
            intake.await(intake.feeds().get(0));

            Sight.of(appliance, Identity.anonymous()).seesOnly(DOCS + "large");
        }
    }

    @Test
    void acceptedFeedsSurviveAKillAndApplyInOrder() throws Exception {
        Process victim = launch(Victim.class);
        try (BufferedReader said = victim.inputReader()) {
            assertThat(said.readLine()).isEqualTo("accepted");
        } finally {
            victim.destroyForcibly().waitFor();
        }

        try (Appliance appliance = appliance(folder).build();
                FeedIntake intake = intake(folder, appliance)) {
            intake.await(intake.feeds().get(2));

            assertThat(intake.feeds()).extracting(FeedStatus::state).containsOnly(State.COMPLETED);
            Sight.of(appliance, Identity.anonymous())
                    .seesOnly(DOCS + "c", DOCS + "d")
                    .searching("three")
                    .seesOnly(DOCS + "c");
        }
    }

    @Test
    void eachFeedsStatusAndErrorsOutliveARestart() throws Exception {
        try (Appliance appliance = appliance(folder).build()) {
            List<FeedStatus> before;
            try (FeedIntake intake = intake(folder, appliance)) {
                intake.accept(bytes(full(record("a", "one"))));
                intake.accept(bytes(incremental(record("b", "one"), record("c", "&nbsp;"))));
                intake.await(intake.accept(bytes(full(record("d", "one")).replace("</group>", ""))));
                before = intake.feeds();
                assertThat(intake.backlog()).isZero();
            }

            assertThat(before)
                    .extracting(FeedStatus::state)
                    .containsExactly(State.COMPLETED, State.COMPLETED_WITH_ERROR, State.FAILED_IN_ERROR);
            assertThat(before.get(1).report().orElseThrow().rejections())
                    .asString()
                    .contains("line 3", "&nbsp;");
            try (FeedIntake intake = intake(folder, appliance)) {
                assertThat(intake.feeds()).isEqualTo(before);
            }
        }
    }

    @Test
    void aRemovalTakesItsTurnAndOldStatusesGo() throws Exception {
        try (Appliance appliance = appliance(folder).build();
                FeedIntake intake = intake(folder, appliance)) {
            for (int number = 0; number < 6; number++) {
                intake.accept(bytes(incremental(record("old" + number, "one"))));
            }
            intake.removeSource("docs");
            intake.await(intake.accept(bytes(incremental(record("new", "one")))));

            Sight.of(appliance, Identity.anonymous()).seesOnly(DOCS + "new");
            assertThat(intake.feeds()).extracting(FeedStatus::id).containsExactly(4L, 5L, 6L, 7L, 8L);
        }
    }

    @Test
    void whatIsNoFeedIsRefusedAndSoIsASecondIntake() throws IOException {
        try (Appliance appliance = appliance(folder).build();
                FeedIntake intake = intake(folder, appliance)) {
            assertThatIOException()
                    .isThrownBy(() -> intake.accept(bytes("<html/>")))
                    .withMessageContaining("no feed");
            assertThatIOException().isThrownBy(() -> intake(folder, appliance));
            assertThat(intake.feeds()).isEmpty();
        }
    }

    @Test
    void anInterruptedCloseStillWaitsForTheWorker() throws Exception {
        CountDownLatch stuck = new CountDownLatch(1);
        Semaphore gate = new Semaphore(0);
        try (Appliance appliance = appliance(folder)
                .hook(document -> {
                    stuck.countDown();
                    gate.acquireUninterruptibly();
                    return Optional.of(document);
                })
                .build()) {
            FeedIntake intake = intake(folder, appliance);
            intake.accept(bytes(full(record("a", "one"))));
            stuck.await();
            FutureTask<Boolean> closing = new FutureTask<>(() -> {
                Thread.currentThread().interrupt();
                intake.close();
                return Thread.interrupted() && !gate.hasQueuedThreads();
            });
            Thread closer = new Thread(closing);
            closer.start();
            while (closer.isAlive() && (closer.getState() != Thread.State.WAITING || closer.isInterrupted())) {
                Thread.onSpinWait();
            }
            gate.release();

            assertThat(closing.get()).isTrue();
        }
    }

    @Test
    void aClosedIntakeKeepsNothingOfWhatItRefuses() throws IOException {
        try (Appliance appliance = appliance(folder).build()) {
            FeedIntake intake = intake(folder, appliance);
            intake.close();

            assertThatIOException().isThrownBy(() -> intake.removeSource("docs"));
            assertThat(folder.resolve("feeds")).isDirectoryNotContaining("glob:**.tmp");
        }
    }

    private Process launch(Class<?> main, String... options) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName(), folder.toString()));
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private static ApplianceBuilder appliance(Path folder) throws IOException {
        return Appliance.builder()
                .index(LuceneIndex.open(folder.resolve("index")))
                .follow(DOCS);
    }

    private static FeedIntake intake(Path folder, Appliance appliance) throws IOException {
        return FeedIntake.open(folder.resolve("feeds"), appliance.sources());
    }
}
