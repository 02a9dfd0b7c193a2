package dev.latchkey.source;

import static dev.latchkey.source.Script.url;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.Appliance;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.schedule.CrawlSchedule;
import dev.latchkey.testkit.LatchkeyExtension;
import dev.latchkey.testkit.TestClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ConnectorScheduleTest {
    private static final Duration INTERVAL = Duration.ofSeconds(3);
    private static final Duration MOMENT = Duration.ofMillis(1);

    /** More than the runner needs to notice a new time and begin a pass. */
    private static final int LOOKS = 8;

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    private final Script script = new Script();
    private final CompletableFuture<Thread> runner = new CompletableFuture<>();
    private final Semaphore looksAtTheClock = new Semaphore(0);

    @Test
    void theFirstPassIsAtOnceAndTheNextAfterTheInterval() throws InterruptedException {
        script.thenList("a").thenList("b");
        start(ConnectorSchedule.every(INTERVAL));
        latchkey.visitor().seesOnly(url("a"));

        assertNextPassAfter(INTERVAL);

        latchkey.visitor().seesOnly(url("a"), url("b"));
    }

    @Test
    void theBackOffDoublesUpToTheIntervalAndStartsAnewAfterASuccess() throws InterruptedException {
        IOException down = new IOException("down");
        script.thenFail(down)
                .thenFail(down)
                .thenFail(down)
                .thenFail(down)
                .thenList("a")
                .thenFail(down);
        start(ConnectorSchedule.every(INTERVAL));

        for (int millis : List.of(500, 1_000, 2_000, 3_000, 3_000, 500)) {
            assertNextPassAfter(Duration.ofMillis(millis));
        }
    }

    @Test
    void aPauseThatIsAskedForIsKeptUpToADay() throws InterruptedException {
        script.thenFail(new TryLaterException("busy", Duration.ofHours(2)))
                .thenFail(new TryLaterException("busy", Duration.ofDays(400)));
        start(ConnectorSchedule.every(INTERVAL));

        assertNextPassAfter(Duration.ofHours(2));
        assertNextPassAfter(Duration.ofDays(1));
    }

    @Test
    void aPauseOutlastsARestart(@TempDir Path folder) {
        script.thenFail(new TryLaterException("busy", Duration.ofHours(2)));
        latchkey.clock().freeze();
        try (Appliance earlier = openIn(folder)) {
            earlier.sources().sync("it");
        }
        latchkey.clock().advance(Duration.ofHours(1));

        try (Appliance appliance = openIn(folder)) {
            appliance.start();

            Optional<Instant> end = Optional.of(latchkey.clock().instant().plus(Duration.ofHours(1)));
            while (script.checkpoints().size() == 1
                    && !appliance.sources().status("it").nextPass().equals(end)) {
                Thread.onSpinWait();
            }
            assertThat(script.checkpoints()).hasSize(1);
        }
    }

    @Test
    void aPassThatFellDueDuringASyncKeepsThePauseThatTheSyncWasAskedFor() throws InterruptedException {
        script.thenList("a").then(out -> {
            latchkey.clock().advance(INTERVAL);
            while (runner.join().getState() != Thread.State.BLOCKED) {
                Thread.onSpinWait();
            }
            throw new TryLaterException("busy", Duration.ofHours(5));
        });
        start(ConnectorSchedule.every(INTERVAL));

        latchkey.appliance().sources().sync("it");
        advance(Duration.ZERO);

        assertThat(script.checkpoints()).hasSize(2);
        assertNextPassAfter(Duration.ofHours(5));
    }

    @Test
    void noPassBeginsOutsideTheWindows() throws InterruptedException {
        start(ConnectorSchedule.every(INTERVAL)
                .within(CrawlSchedule.of(ZoneOffset.UTC, LocalTime.of(11, 0), LocalTime.of(13, 0))));

        advance(Duration.ofHours(2));
        assertThat(script.checkpoints()).hasSize(1);
        advance(Duration.ofHours(22));
        assertThat(script.checkpoints()).hasSize(2);
    }

    @Test
    void noPassBeginsWhileTheApplianceIsPaused() throws InterruptedException {
        start(ConnectorSchedule.every(INTERVAL));

        latchkey.appliance().pause();
        advance(INTERVAL);
        assertThat(script.checkpoints()).hasSize(1);
        latchkey.appliance().resume();
        advance(Duration.ZERO);
        assertThat(script.checkpoints()).hasSize(2);
    }

    @Test
    void intervalsAreChecked() {
        for (Duration wrong :
                List.of(Duration.ZERO, Duration.ofSeconds(Long.MIN_VALUE), Duration.ofSeconds(Long.MAX_VALUE))) {
            assertThatThrownBy(() -> ConnectorSchedule.every(wrong)).isInstanceOf(IllegalArgumentException.class);
            assertThatThrownBy(() -> ConnectorSchedule.defaults().fullEvery(wrong))
                    .isInstanceOf(IllegalArgumentException.class);
        }
    }

    private Appliance openIn(Path folder) {
        return Appliance.builder()
                .index(LuceneIndex.open(folder))
                .clock(latchkey.clock())
                .connector("it", script)
                .build();
    }

    private void start(ConnectorSchedule schedule) throws InterruptedException {
        TestClock clock = latchkey.clock();
        clock.freeze();
        InstantSource watched = () -> {
            if (runner.isDone() && runner.join().equals(Thread.currentThread())) {
                looksAtTheClock.release();
            }
            return clock.instant();
        };
        Connector connector = (checkpoint, out) -> {
            runner.complete(Thread.currentThread());
            script.traverse(checkpoint, out);
        };
        latchkey.open(builder -> builder.clock(watched).connector("it", connector, schedule))
                .start();
        advance(Duration.ZERO);
    }

    private void assertNextPassAfter(Duration wait) throws InterruptedException {
        int passes = script.checkpoints().size();
        assertThat(status().nextPass()).contains(latchkey.clock().instant().plus(wait));
        advance(wait.minus(MOMENT));
        assertThat(script.checkpoints()).hasSize(passes);
        advance(MOMENT);
        assertThat(script.checkpoints()).hasSize(passes + 1);
    }

    /** Returns once the runner has seen the new time, and has ended any pass that was due. */
    private void advance(Duration time) throws InterruptedException {
        latchkey.clock().advance(time);
        looksAtTheClock.drainPermits();
        looksAtTheClock.acquire(LOOKS);
        while (status().running()) {
            looksAtTheClock.acquire();
        }
    }

    private ConnectorStatus status() {
        return latchkey.appliance().sources().status("it");
    }
}
