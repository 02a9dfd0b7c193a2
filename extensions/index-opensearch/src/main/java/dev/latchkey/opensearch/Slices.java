package dev.latchkey.opensearch;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.ToIntFunction;

/** Cuts what is too much for one request into parts. */
final class Slices {
    private Slices() {}

    static <T> List<List<T>> of(Collection<T> all, int max) {
        return of(all, max, item -> 1);
    }

    /** Parts of at most a weight, except where one item alone weighs more. */
    static <T> List<List<T>> of(Collection<T> all, int max, ToIntFunction<T> weigher) {
        List<List<T>> slices = new ArrayList<>();
        long room = -1;
        for (T item : all) {
            int weight = weigher.applyAsInt(item);
            if (weight > room) {
                slices.add(new ArrayList<>());
                room = max;
            }
            slices.get(slices.size() - 1).add(item);
            room -= weight;
        }
        return slices;
    }
}
