package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistinctCounterTest {
    @ParameterizedTest
    @ValueSource(ints = {4, 7, 100, 10_000})
    void isExactHoweverFewItMayHold(int mostHeld) throws IOException {
        long[] numbers = LongStream.concat(
                        LongStream.of(Long.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE),
                        new Random(mostHeld).longs(1_000, -300, 300))
                .toArray();

        assertThat(DistinctCounter.count(action -> LongStream.of(numbers).forEach(action), mostHeld))
                .isEqualTo(LongStream.of(numbers).distinct().count());
    }

    @Test
    void takesMoreNumbersThanTheHeapWouldHold() throws IOException {
        DistinctCounter.Numbers many = action -> LongStream.range(0, 40_000_000).forEach(any -> action.accept(7));

        assertThat(DistinctCounter.count(many, 1_000)).isEqualTo(1);
    }
}
