package dev.latchkey.report;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Counts how often each key occurs, in bounded memory. Once it has twice as many keys as it must keep, it forgets the rarer half.
 * So a count can be too low, and is never too high. Not thread-safe.
 */
final class TopCounts<K> {
    private static final int MAX_USERS = 10;

    /** How often a key occurred, and the first few users with whom it did. */
    record Tally(long count, List<String> users) {
        Tally plus(Tally other) {
            return new Tally(
                    count + other.count,
                    Stream.concat(users.stream(), other.users.stream())
                            .distinct()
                            .limit(MAX_USERS)
                            .toList());
        }
    }

    private final int kept;
    private final Map<K, Tally> tallies = new LinkedHashMap<>();
    private long total;

    TopCounts(int kept) {
        this.kept = kept;
    }

    void add(K key, Optional<String> user) {
        total++;
        add(key, new Tally(1, user.stream().toList()));
    }

    void addAll(TopCounts<K> other) {
        total += other.total;
        other.tallies.forEach(this::add);
    }

    /** All occurrences, those of forgotten keys too. */
    long total() {
        return total;
    }

    /** The commonest first, and of equals the one that came first. */
    List<Map.Entry<K, Tally>> commonest(int limit) {
        return tallies.entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().count()))
                .limit(limit)
                .map(entry -> Map.entry(entry.getKey(), entry.getValue()))
                .toList();
    }

    private void add(K key, Tally more) {
        if (tallies.size() >= 2L * kept && !tallies.containsKey(key)) {
            List<Map.Entry<K, Tally>> survivors = commonest(kept);
            tallies.clear();
            survivors.forEach(entry -> tallies.put(entry.getKey(), entry.getValue()));
        }
        tallies.merge(key, more, Tally::plus);
    }
}
