package dev.latchkey.crawl.internal.dispatch;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** When each idle site next has something due. */
final class Alarms {
    private record Alarm(Instant time, String site) {}

    private final Map<String, Alarm> bySite = new HashMap<>();
    private final NavigableSet<Alarm> byTime =
            new TreeSet<>(Comparator.comparing(Alarm::time).thenComparing(Alarm::site));

    void set(String site, Instant time) {
        Alarm alarm = new Alarm(time, site);
        Alarm earlier = bySite.put(site, alarm);
        if (earlier != null) {
            byTime.remove(earlier);
        }
        byTime.add(alarm);
    }

    /** Names the sites whose time has come, and forgets them. */
    void ring(Instant now, Consumer<String> wake) {
        while (!byTime.isEmpty() && !byTime.first().time().isAfter(now)) {
            Alarm alarm = byTime.first();
            byTime.remove(alarm);
            bySite.remove(alarm.site());
            wake.accept(alarm.site());
        }
    }
}
