package dev.latchkey.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KillSoakTest {
    @TempDir
    Path folder;

    @Test
    void aKilledCrawlEndsLikeAnUnbrokenOneWithLittleRepeated() throws Exception {
        KillSoak.Result result = KillSoak.run(6, 1, folder.resolve("soak"));

        assertThat(result.rounds()).isGreaterThan(1);
        assertThat(result.repeated()).isLessThan(result.needed());
    }
}
