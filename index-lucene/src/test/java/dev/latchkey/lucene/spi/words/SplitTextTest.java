package dev.latchkey.lucene.spi.words;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;

class SplitTextTest {
    @Test
    void givesEachWordItsOwnTermsWhileItsTablesGrowAndForget() {
        Lexicon lexicon = new Lexicons().english();
        Random random = new Random(10);
        for (int text = 0; text < 20; text++) {
            List<String> words = random.ints(10_000, 0, 300_000)
                    .mapToObj(number -> (number % 2 == 0 ? "Run" : "run") + Integer.toString(number / 2, 36) + "s")
                    .toList();

            SplitText split = lexicon.split(String.join(" ", words));

            assertThat(split.stems())
                    .isEqualTo(words.stream()
                            .map(lexicon.language()::stemOf)
                            .map(BytesRef::new)
                            .toList());
            assertThat(split.suggestions())
                    .isEqualTo(words.stream()
                            .distinct()
                            .map(SuggestedWords::termFor)
                            .toList());
        }
    }
}
