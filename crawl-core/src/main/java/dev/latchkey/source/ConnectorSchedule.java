package dev.latchkey.source;

import dev.latchkey.schedule.CrawlSchedule;
import java.time.Duration;
import java.util.Optional;

/**
 * When a started appliance runs a connector.
 *
 * @param interval from the end of one pass to the next
 * @param fullInterval how often a pass is a full one
 * @param windows when a pass may begin; empty for whenever the appliance crawls
 */
public record ConnectorSchedule(Duration interval, Duration fullInterval, Optional<CrawlSchedule> windows) {
    /** Checks the intervals. */
    public ConnectorSchedule {
        if (!isInRange(interval) || !isInRange(fullInterval)) {
            throw new IllegalArgumentException("Intervals run from a millisecond to ten years");
        }
    }

    /** Every 15 minutes, and in full every day. */
    public static ConnectorSchedule defaults() {
        return every(Duration.ofMinutes(15));
    }

    /** So often, and in full every day. */
    public static ConnectorSchedule every(Duration interval) {
        return new ConnectorSchedule(interval, Duration.ofDays(1), Optional.empty());
    }

    /** This schedule with another interval between full passes. */
    public ConnectorSchedule fullEvery(Duration fullInterval) {
        return new ConnectorSchedule(interval, fullInterval, windows);
    }

    /** This schedule within weekly windows. */
    public ConnectorSchedule within(CrawlSchedule windows) {
        return new ConnectorSchedule(interval, fullInterval, Optional.of(windows));
    }

    private static boolean isInRange(Duration interval) {
        return !interval.isNegative() && interval.toDays() <= 3_650 && interval.toMillis() >= 1;
    }
}
