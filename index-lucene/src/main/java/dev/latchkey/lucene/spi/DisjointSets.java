package dev.latchkey.lucene.spi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sets of numbers that can be joined. Each number starts in a set of its own, which takes no memory. */
final class DisjointSets {
    /** The members of a set share one list, whose first number names the set. */
    private final Map<Long, List<Long>> sets = new HashMap<>();

    private int joins;

    long nameOf(long number) {
        List<Long> set = sets.get(number);
        return set == null ? number : set.get(0);
    }

    List<Long> setOf(long number) {
        return sets.getOrDefault(number, List.of(number));
    }

    void join(long one, long other) {
        if (nameOf(one) == nameOf(other)) {
            return;
        }
        boolean oneIsLarger = setOf(one).size() >= setOf(other).size();
        List<Long> larger = sets.computeIfAbsent(oneIsLarger ? one : other, alone -> new ArrayList<>(List.of(alone)));
        for (long moved : setOf(oneIsLarger ? other : one)) {
            larger.add(moved);
            sets.put(moved, larger);
        }
        joins++;
    }

    /** By how many the sets have become fewer. */
    int joins() {
        return joins;
    }
}
