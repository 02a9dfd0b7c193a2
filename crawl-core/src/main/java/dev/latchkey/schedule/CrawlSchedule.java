package dev.latchkey.schedule;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Weekly windows in a time zone. In each, the crawler makes one pass, as far as it gets. Immutable. */
public final class CrawlSchedule {
    private final ZoneId zone;
    private final List<DailyPeriod> windows;

    private CrawlSchedule(ZoneId zone, List<DailyPeriod> windows) {
        this.zone = zone;
        this.windows = windows;
    }

    /** A schedule with one window, which opens on the given days, or on every day if none is given. */
    public static CrawlSchedule of(ZoneId zone, LocalTime from, LocalTime to, DayOfWeek... days) {
        return new CrawlSchedule(zone, List.of()).and(from, to, days);
    }

    /** This schedule with another window. One that does not end later than it starts ends on the next day. */
    public CrawlSchedule and(LocalTime from, LocalTime to, DayOfWeek... days) {
        DailyPeriod window =
                new DailyPeriod(Set.copyOf(List.of(days.length == 0 ? DayOfWeek.values() : days)), from, to);
        return new CrawlSchedule(
                zone, Stream.concat(windows.stream(), Stream.of(window)).toList());
    }

    /** When the window that holds an instant opened; empty if none does. Of several, the latest counts. */
    public Optional<Instant> openedAt(Instant instant) {
        return windows.stream()
                .flatMap(window -> window.startAround(instant, zone).stream())
                .max(Comparator.naturalOrder());
    }
}
