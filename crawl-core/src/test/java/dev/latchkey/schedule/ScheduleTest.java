package dev.latchkey.schedule;

import static java.time.DayOfWeek.FRIDAY;
import static java.time.DayOfWeek.SUNDAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In 2026, Berlin's clocks go forward at 01:00 UTC on 29 March, and back at 01:00 UTC on 25 October. */
class ScheduleTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @ParameterizedTest
    @CsvSource({
        "2026-01-09T20:59:59Z,",
        "2026-01-09T21:00:00Z, 2026-01-09T21:00:00Z",
        "2026-01-10T04:59:59Z, 2026-01-09T21:00:00Z",
        "2026-01-10T05:00:00Z,",
        "2026-01-10T21:30:00Z,",
        "2026-01-09T02:00:00Z,",
        "2026-07-10T20:00:00Z, 2026-07-10T20:00:00Z"
    })
    void aFridayNightWindowRunsIntoSaturday(Instant now, Instant opened) {
        CrawlSchedule schedule = CrawlSchedule.of(BERLIN, LocalTime.of(22, 0), LocalTime.of(6, 0), FRIDAY);

        assertThat(schedule.openedAt(now).orElse(null)).isEqualTo(opened);
    }

    @ParameterizedTest
    @CsvSource({
        "02:00, 02:30, 2026-03-29T01:15:00Z, 2026-03-29T01:00:00Z",
        "02:30, 03:00, 2026-03-29T01:45:00Z, 2026-03-29T01:30:00Z",
        "01:00, 04:00, 2026-03-29T02:00:00Z,",
        "02:00, 02:30, 2026-10-25T00:15:00Z, 2026-10-25T00:00:00Z",
        "02:00, 02:30, 2026-10-25T01:15:00Z, 2026-10-25T00:00:00Z",
        "00:00, 00:00, 2026-10-25T22:59:00Z, 2026-10-24T22:00:00Z"
    })
    void aClockChangeNeitherSkipsAWindowNorOpensItTwice(LocalTime from, LocalTime to, Instant now, Instant opened) {
        assertThat(CrawlSchedule.of(BERLIN, from, to, SUNDAY).openedAt(now).orElse(null))
                .isEqualTo(opened);
    }

    @ParameterizedTest
    @CsvSource({
        "other.example, 12:00, 4",
        "other.example, 23:00, 8",
        "other.example, 01:00, 8",
        "wiki.example, 23:00, 2",
        "wiki.example:8080, 23:00, 2",
        "wiki.example, 12:00, 0",
        "wiki.example.org, 12:00, 4"
    })
    void theNarrowestLoadCounts(String site, String time, double expected) {
        HostLoad load = HostLoad.of(4)
                .during("wiki.example", LocalTime.of(9, 0), LocalTime.of(17, 0), ZoneOffset.UTC, 0)
                .forHost("WIKI.example", 2)
                .during("*", LocalTime.of(22, 0), LocalTime.of(6, 0), ZoneOffset.UTC, 8);

        assertThat(load.at(site, Instant.parse("2026-01-05T" + time + ":00Z"))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-1, Double.NaN, 1e-9, 1e9})
    void refusesAnImpossibleLoad(double load) {
        assertThatIllegalArgumentException().isThrownBy(() -> HostLoad.of(load));
    }

    @Test
    void refusesAUrlWhereAHostBelongs() {
        assertThatIllegalArgumentException().isThrownBy(() -> HostLoad.of(4).forHost("http://wiki.example/", 1));
    }
}
