package dev.latchkey.lucene;

import java.util.HashSet;
import java.util.Set;

/** A set that forgets its members rather than grow without bound, and knows that it has. Thread-safe. */
final class RecentSet<T> {
    private static final int CAPACITY = 10_000;

    private final Set<T> members = new HashSet<>();
    private boolean hasForgotten;

    synchronized void add(T member) {
        if (members.size() == CAPACITY) {
            members.clear();
            hasForgotten = true;
        }
        members.add(member);
    }

    synchronized boolean surelyContains(T member) {
        return members.contains(member);
    }

    synchronized boolean mayContain(T member) {
        return hasForgotten || members.contains(member);
    }

    synchronized void clear() {
        members.clear();
        hasForgotten = false;
    }
}
