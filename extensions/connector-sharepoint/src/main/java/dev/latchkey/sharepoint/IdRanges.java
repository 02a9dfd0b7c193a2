package dev.latchkey.sharepoint;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A set of item IDs, kept as ranges so that it fits in a checkpoint. With too many ranges it fills the narrowest gaps between them.
 * So it may contain an ID that was never added, but never loses one.
 */
final class IdRanges {
    /** Enough for any choice from 50,000 IDs, in about 100 KB of text. */
    static final int MAX_RANGES = 25_000;

    /** Filling gaps takes a sort, so it makes room for many more ranges at once. */
    private static final int RANGES_AFTER_FILLING = MAX_RANGES * 9 / 10;

    /** The last ID of each range, by its first. No two ranges touch. */
    private final NavigableMap<Integer, Integer> ranges = new TreeMap<>();

    /** Checkpoints are written far more often than the set changes. */
    private @Nullable String text;

    private record Gap(int first, int last) {
        int width() {
            return last - first + 1;
        }
    }

    static IdRanges all() {
        IdRanges all = new IdRanges();
        all.add(1, Integer.MAX_VALUE);
        return all;
    }

    /** Reads what {@link #toText} wrote. */
    static IdRanges parse(String text) {
        IdRanges ids = new IdRanges();
        String[] steps = text.split(" ", -1);
        int last = 0;
        for (int at = 0; at + 1 < steps.length; at += 2) {
            int first = last + Integer.parseInt(steps[at]);
            last = first + Integer.parseInt(steps[at + 1]);
            ids.ranges.put(first, last);
        }
        return ids;
    }

    /** The first and last ID of each range, each as its distance from the ID before. */
    String toText() {
        if (text == null) {
            StringJoiner steps = new StringJoiner(" ");
            int previous = 0;
            for (Map.Entry<Integer, Integer> range : ranges.entrySet()) {
                steps.add(String.valueOf(range.getKey() - previous));
                steps.add(String.valueOf(range.getValue() - range.getKey()));
                previous = range.getValue();
            }
            text = steps.toString();
        }
        return text;
    }

    boolean contains(int id) {
        Map.Entry<Integer, Integer> range = ranges.floorEntry(id);
        return range != null && id <= range.getValue();
    }

    /** Returns whether the ID is new to the set. */
    boolean add(int id) {
        if (contains(id)) {
            return false;
        }
        add(id, id);
        return true;
    }

    void addAll(IdRanges other) {
        other.ranges.forEach(this::add);
    }

    void remove(int id) {
        Map.Entry<Integer, Integer> range = ranges.floorEntry(id);
        if (range == null || id > range.getValue()) {
            return;
        }
        ranges.remove(range.getKey());
        if (range.getKey() < id) {
            ranges.put(range.getKey(), id - 1);
        }
        if (id < range.getValue()) {
            ranges.put(id + 1, range.getValue());
        }
        changed();
    }

    private void add(int first, int last) {
        join(first, last);
        changed();
    }

    /** Makes one range of these IDs and of all the ranges that they touch. */
    private void join(int first, int last) {
        Map.Entry<Integer, Integer> before = ranges.floorEntry(first);
        int start = before != null && before.getValue() >= first - 1 ? before.getKey() : first;
        int afterLast = last == Integer.MAX_VALUE ? last : last + 1;
        Map<Integer, Integer> touched = ranges.subMap(start, true, afterLast, true);
        int end = touched.values().stream().reduce(last, Math::max);
        touched.clear();
        ranges.put(start, end);
    }

    private void changed() {
        text = null;
        if (ranges.size() > MAX_RANGES) {
            List<Gap> gaps = gaps();
            gaps.sort(Comparator.comparingInt(Gap::width));
            gaps.subList(0, ranges.size() - RANGES_AFTER_FILLING).forEach(gap -> join(gap.first(), gap.last()));
        }
    }

    private List<Gap> gaps() {
        List<Gap> gaps = new ArrayList<>();
        ranges.forEach((first, last) -> {
            Integer next = ranges.higherKey(first);
            if (next != null) {
                gaps.add(new Gap(last + 1, next - 1));
            }
        });
        return gaps;
    }
}
