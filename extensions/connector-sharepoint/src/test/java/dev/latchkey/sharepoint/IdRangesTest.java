package dev.latchkey.sharepoint;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IdRangesTest {
    @Test
    void holdsJustWhatWasAddedAndNotRemovedAlsoWhenReadFromItsText() {
        Random random = new Random(1);
        BitSet expected = new BitSet();
        IdRanges ids = new IdRanges();
        for (int step = 0; step < 2_000; step++) {
            int id = 1 + random.nextInt(60);
            if (random.nextBoolean()) {
                assertThat(ids.add(id)).isEqualTo(!expected.get(id));
                expected.set(id);
            } else {
                ids.remove(id);
                expected.clear(id);
            }
            IdRanges copy = new IdRanges();
            copy.addAll(IdRanges.parse(ids.toText()));
            assertThat(IntStream.range(0, 62).filter(copy::contains).toArray())
                    .isEqualTo(expected.stream().toArray());
        }
    }

    @Test
    void scatteredIdsFillTheNarrowestGapsAndNoneIsLost() {
        int[] scattered = IntStream.range(0, 4 * IdRanges.MAX_RANGES)
                .map(number -> 1_000 + 2 * number)
                .toArray();
        IdRanges ids = new IdRanges();
        ids.add(1);
        IntStream.of(scattered).forEach(ids::add);

        assertThat(IntStream.of(scattered).allMatch(ids::contains)).isTrue();
        assertThat(ids.contains(500)).isFalse();
        assertThat(ids.toText().length()).isLessThan(110_000);
    }

    @Test
    void theSetOfAllIdsTakesInAnotherAndGivesUpOne() {
        IdRanges ids = new IdRanges();
        ids.add(7);
        ids.addAll(IdRanges.all());
        ids.remove(3);

        IdRanges read = IdRanges.parse(ids.toText());
        assertThat(IntStream.of(1, 3, 8, Integer.MAX_VALUE).filter(read::contains))
                .containsExactly(1, 8, Integer.MAX_VALUE);
    }
}
