package dev.latchkey.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.source.TryLaterException;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RepositoryThrottlingTest {
    private final TestSite site = TestSite.start().page("/open", "text").status("/busy", 429, "Retry-After: 90");
    private volatile Instant now = Instant.EPOCH;
    private final RepositoryClient client = RepositoryClient.of(site.url("/")).clock(() -> now);

    @AfterEach
    void stop() {
        site.close();
    }

    @Test
    void noSessionSendsARequestUntilThePauseHasPassed() throws IOException {
        try (RepositorySession earlier = client.openAnonymously()) {
            assertPauses(client, "/busy", Duration.ofSeconds(90));
            now = now.plusMillis(30_500);

            assertPauses(client, "/open", Duration.ofSeconds(60));
            assertThatThrownBy(() -> earlier.post("/open", Map.of(), "text/plain", new byte[0]))
                    .isInstanceOf(TryLaterException.class);
            assertThat(site.paths()).containsExactly("/busy");

            now = now.plusMillis(59_500);
            assertThat(statusOf(client, "/open")).isEqualTo(200);
        }
    }

    @Test
    void aPauseHoldsForTheClientsOfOneServiceAndForNoOthers() throws IOException {
        try (TestSite second = TestSite.start().page("/open", "text")) {
            RepositoryClient sibling = client.server(second.url("/")).timeout(Duration.ofSeconds(30));

            assertPauses(client, "/busy", Duration.ofSeconds(90));

            assertPauses(sibling, "/open", Duration.ofSeconds(90));
            assertThat(second.requests()).isEmpty();
            assertThat(statusOf(RepositoryClient.of(second.url("/")), "/open")).isEqualTo(200);
        }
    }

    @Test
    void aShortPauseThatArrivesLateDoesNotEndALongOne() {
        site.on("/slow", exchange -> {
            assertPauses(client, "/busy", Duration.ofSeconds(90));
            TestSite.reply(exchange, 429, "", "Retry-After: 1");
        });

        assertPauses(client, "/slow", Duration.ofSeconds(1));

        assertPauses(client, "/open", Duration.ofSeconds(90));
    }

    @Test
    void aPauseLastsADayAtMost() {
        site.status("/closed", 503, "Retry-After: 999999999");
        assertPauses(client, "/closed", Duration.ofDays(1));

        assertPauses(client, "/open", Duration.ofDays(1));
    }

    @Test
    void aRefusalThatNamesNoPauseHoldsUpNoOtherRequest() throws IOException {
        site.status("/down", 503);
        assertPauses(client, "/down", Duration.ZERO);

        assertThat(statusOf(client, "/open")).isEqualTo(200);
    }

    private static void assertPauses(RepositoryClient client, String path, Duration pause) {
        assertThatThrownBy(() -> statusOf(client, path))
                .isInstanceOfSatisfying(
                        TryLaterException.class,
                        later -> assertThat(later.pause()).isEqualTo(pause));
    }

    private static int statusOf(RepositoryClient client, String path) throws IOException {
        try (RepositorySession session = client.openAnonymously();
                RepositoryReply reply = session.get(path, Map.of())) {
            return reply.status();
        }
    }
}
