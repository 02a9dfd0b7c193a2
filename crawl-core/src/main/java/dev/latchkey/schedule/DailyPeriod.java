package dev.latchkey.schedule;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.Set;

/**
 * A period that starts on some days of the week. If it does not end later than it starts, it ends on the next day.
 *
 * <p>A time that a clock change skips is moved on by the change. A time that occurs twice is taken so that the period is
 * the longer.
 */
record DailyPeriod(Set<DayOfWeek> days, LocalTime from, LocalTime to) {
    /** When the period that holds an instant started, if one does. */
    Optional<Instant> startAround(Instant instant, ZoneId zone) {
        LocalDate today = LocalDate.ofInstant(instant, zone);
        return startOn(today, instant, zone).or(() -> startOn(today.minusDays(1), instant, zone));
    }

    private Optional<Instant> startOn(LocalDate day, Instant instant, ZoneId zone) {
        LocalDate lastDay = to.isAfter(from) ? day : day.plusDays(1);
        Instant start = ZonedDateTime.of(day, from, zone).toInstant();
        Instant end =
                ZonedDateTime.of(lastDay, to, zone).withLaterOffsetAtOverlap().toInstant();
        if (!end.isAfter(start)) {
            // Only its start was skipped, and moved past its end.
            end = start.plus(Duration.between(day.atTime(from), lastDay.atTime(to)));
        }
        boolean holds = days.contains(day.getDayOfWeek()) && !instant.isBefore(start) && instant.isBefore(end);
        return holds ? Optional.of(start) : Optional.empty();
    }
}
