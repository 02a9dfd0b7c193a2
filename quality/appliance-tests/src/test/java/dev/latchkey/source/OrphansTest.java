package dev.latchkey.source;

import static dev.latchkey.source.Script.url;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Identity;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.testing.Logs;
import dev.latchkey.testkit.Sight;
import dev.latchkey.testkit.TestClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrphansTest {
    private final TestClock clock = new TestClock(Instant.parse("2026-01-05T12:00:00Z"));

    @TempDir
    Path folder;

    @BeforeEach
    void syncAndDropTheConnector() throws IOException {
        clock.freeze();
        try (Appliance appliance =
                builder().connector("wiki", new Script().thenList("a", "b")).build()) {
            appliance.sources().sync("wiki");
            assertThat(appliance.sources().orphans()).isEmpty();
        }
        clock.advance(Duration.ofDays(3));
    }

    @Test
    void aDroppedConnectorIsListedAndLoggedWithTheAgeOfItsPermissions() throws IOException {
        ApplianceBuilder builder = builder();

        String log = Logs.of(() -> {
            try (Appliance appliance = builder.build()) {
                assertThat(appliance.sources().orphans())
                        .containsExactly(new OrphanedConnector("wiki", 2, Optional.of(Duration.ofDays(3))));
            }
        });

        assertThat(log).contains("wiki", "orphaned", "3 d");
    }

    @Test
    void anOrphanCanBeRemovedButAnUnknownNameIsRefused() throws IOException {
        try (Appliance appliance = builder().build()) {
            assertThatThrownBy(() -> appliance.sources().removeConnector("wika"))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll("wika", "wiki");
            Sight.of(appliance, Identity.anonymous()).seesOnly(url("a"), url("b"));

            assertThat(appliance.sources().removeConnector("wiki").removed()).isEqualTo(2);

            Sight.of(appliance, Identity.anonymous()).seesNothing();
            assertThat(appliance.sources().orphans()).isEmpty();
        }
    }

    private ApplianceBuilder builder() throws IOException {
        return Appliance.builder().index(LuceneIndex.open(folder)).clock(clock);
    }
}
