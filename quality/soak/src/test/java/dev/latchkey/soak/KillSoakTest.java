package dev.latchkey.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KillSoakTest {
    @TempDir
    Path folder;

    /** The soak throws if the indexes differ. How much a kill repeats depends on how fast the disk commits, so that is only reported. */
    @Test
    void aKilledCrawlEndsLikeAnUnbrokenOne() throws Exception {
        KillSoak.Result result = KillSoak.run(6, 1, folder.resolve("soak"));

        assertThat(result.kills()).isEqualTo(6);
        assertThat(result.rounds()).isGreaterThan(1);
    }
}
