package dev.latchkey.source;

import static dev.latchkey.source.Script.NO_CHECKPOINT;
import static dev.latchkey.source.Script.item;
import static dev.latchkey.source.Script.url;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.credential.LoginRejectedException;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConnectorRetriesTest {
    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    private final Script script = new Script();

    @Test
    void aRetryGoesOnFromTheLastCheckpoint() {
        script.thenFail(new IOException("down"), "a").thenList("b");

        assertThat(sync().failure()).isEmpty();

        assertThat(script.checkpoints()).containsExactly(NO_CHECKPOINT, "a");
        latchkey.visitor().seesOnly(url("a"), url("b"));
    }

    @Test
    void theReportCoversEveryAttempt() {
        script.then(out -> {
                    out.emit(item("a"));
                    out.reject(url("locked"), "it is locked");
                    out.checkpoint("a");
                    throw new IOException("down");
                })
                .thenList("b");

        PassReport report = sync();

        assertThat(report.indexed()).isEqualTo(2);
        assertThat(report.rejections()).map(PassReport.Rejection::url).containsExactly(url("locked"));
        assertThat(latchkey.appliance().sources().status("it").lastPass()).contains(report);
    }

    @Test
    void aRejectionThatARetryRepeatsCountsOnce() {
        script.then(out -> {
                    out.reject(url("locked"), "it is locked");
                    throw new IOException("down");
                })
                .then(out -> out.reject(url("locked"), "it is locked"));

        PassReport report = sync();

        assertThat(report.rejected()).isEqualTo(1);
        assertThat(report.rejections()).hasSize(1);
    }

    @Test
    void aRejectedLoginIsNotTriedAgain() {
        script.thenFail(new LoginRejectedException("wrong password"));

        assertThat(sync().failure()).contains("wrong password");
        assertThat(script.checkpoints()).hasSize(1);
    }

    @Test
    void itGivesUpAfterItsRetries() {
        script.thenFail(new IOException("1"))
                .thenFail(new IllegalStateException("2"))
                .thenFail(new IOException("3"));

        assertThat(sync().failure()).contains("3");
        assertThat(script.checkpoints()).hasSize(3);
    }

    @Test
    void aWrongSettingIsNotTriedAgain() {
        script.thenFail(new IllegalArgumentException("no such table"));

        assertThat(sync().failure()).contains("no such table");
        assertThat(script.checkpoints()).hasSize(1);
    }

    @Test
    void aLongPauseIsNotSatOut() {
        script.thenFail(new TryLaterException("busy", Duration.ofHours(5)));

        assertThat(sync().failure()).contains("busy");
        assertThat(script.checkpoints()).hasSize(1);
    }

    /** No back-off is longer than the interval. */
    private PassReport sync() {
        ConnectorSchedule schedule = ConnectorSchedule.every(Duration.ofMillis(1));
        return latchkey.open(
                        builder -> builder.connector("it", script, schedule).retries(2))
                .sources()
                .sync("it");
    }
}
