package dev.latchkey.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TestClockTest {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private final TestClock clock = new TestClock(START);

    @Test
    void runsByItself() {
        Instant first = clock.instant();

        Instant next = Stream.generate(clock::instant)
                .dropWhile(first::equals)
                .findFirst()
                .orElseThrow();

        assertThat(first).isAfterOrEqualTo(START);
        assertThat(next).isAfter(first);
    }

    @Test
    void keepsAnAdvanceWhenItIsFrozen() {
        clock.advance(Duration.ofDays(3));
        clock.freeze();

        assertThat(clock.instant()).isBetween(START.plus(Duration.ofDays(3)), START.plus(Duration.ofDays(4)));
    }

    @Test
    void onceFrozenMovesOnlyAsItIsTold() {
        clock.freeze();
        Instant frozen = clock.instant();

        clock.advance(Duration.ofHours(2));
        clock.advance(Duration.ofHours(-3));

        assertThat(clock.instant()).isEqualTo(frozen.minus(Duration.ofHours(1)));
    }
}
