package dev.latchkey.schedule;

import dev.latchkey.url.Url;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How many fetches a server has to bear at once. A fraction is an average over time, so 0.25 leaves the server alone for
 * three times as long as each fetch took. 0 stops it. Immutable.
 *
 * <p>A named host's period counts first, then its own load, then a period for all hosts, then the default. Of equal ones,
 * the last added counts.
 */
public final class HostLoad {
    private static final String ALL_HOSTS = "*";
    private static final double LEAST_LOAD = 0.001;
    private static final int MOST_LOAD = 1_000;

    private record Period(DailyPeriod times, ZoneId zone) {}

    private record Entry(String host, Optional<Period> period, double load) {
        Entry {
            if (!(load == 0 || (load >= LEAST_LOAD && load <= MOST_LOAD))) {
                throw new IllegalArgumentException("A host load must be 0, or from 0.001 to 1000, not " + load);
            }
        }

        int rank() {
            return (host.equals(ALL_HOSTS) ? 0 : 2) + (period.isPresent() ? 1 : 0);
        }

        boolean appliesTo(String site, Instant now) {
            return (host.equals(ALL_HOSTS) || site.equals(host) || site.startsWith(host + ':'))
                    && period.map(daily ->
                                    daily.times().startAround(now, daily.zone()).isPresent())
                            .orElse(true);
        }
    }

    /** The one that counts first comes first, and the default last. */
    private final List<Entry> entries;

    private HostLoad(List<Entry> entries) {
        this.entries = entries;
    }

    /** The same load for every host, at all times. */
    public static HostLoad of(double load) {
        return new HostLoad(List.of(new Entry(ALL_HOSTS, Optional.empty(), load)));
    }

    /** Another load for a host. Without a port, it holds for each of the host's ports. */
    public HostLoad forHost(String host, double load) {
        return with(new Entry(normal(host), Optional.empty(), load));
    }

    /** Another load for a period of each day, which may cross midnight. The host {@code *} stands for all. */
    public HostLoad during(String host, LocalTime from, LocalTime to, ZoneId zone, double load) {
        Period period = new Period(new DailyPeriod(Set.of(DayOfWeek.values()), from, to), zone);
        return with(new Entry(normal(host), Optional.of(period), load));
    }

    /** The load of a {@linkplain Url#authority() site} at a time. */
    public double at(String site, Instant now) {
        int index = 0;
        while (!entries.get(index).appliesTo(site, now)) {
            index++;
        }
        return entries.get(index).load();
    }

    private HostLoad with(Entry entry) {
        return new HostLoad(Stream.concat(Stream.of(entry), entries.stream())
                .sorted(Comparator.comparingInt(Entry::rank).reversed())
                .toList());
    }

    private static String normal(String host) {
        return host.equals(ALL_HOSTS) ? host : Url.authorityOf(host);
    }
}
