package dev.latchkey.access;

import java.util.Arrays;
import java.util.List;

/**
 * What most decisions need of each {@link AclNode}, side by side in one array. A searcher's first search may decide tens of thousands
 * of nodes, and would spend most of its time fetching their objects from memory. One thread at a time adds, and any may read.
 */
final class PackedNodes {
    /** The number of no node. */
    static final int NONE = 0;

    // The offsets of a node's fields. Its hashes come last.
    private static final int PARENT = 0;
    private static final int ANCESTORS = 1;
    private static final int INHERITANCE = 2;
    private static final int HASH_COUNT = 3;
    private static final int HASHES = 4;

    private static final int BROKEN = -1;
    private static final int KEYS_NOT_KEPT = -1;
    private static final List<Inheritance> INHERITANCES = List.of(Inheritance.values());

    private volatile int[] starts = new int[16];

    /** A number that no node has starts at zero, where the fields are those of a broken node. */
    private volatile int[] fields = {NONE, BROKEN, 0, 0};

    private int end = HASHES;

    void add(AclNode node) {
        int[] hashes = node.keys() == null ? new int[0] : node.keys().hashes();
        int[] all = withRoomFor(end + HASHES + hashes.length, fields);
        all[end + PARENT] = node.parent() == null ? NONE : node.parent().number();
        all[end + ANCESTORS] = node.isBroken() ? BROKEN : node.ancestors();
        all[end + INHERITANCE] = INHERITANCES.indexOf(node.inheritance());
        all[end + HASH_COUNT] = node.keys() == null ? KEYS_NOT_KEPT : hashes.length;
        System.arraycopy(hashes, 0, all, end + HASHES, hashes.length);
        fields = all;

        int[] allStarts = withRoomFor(node.number() + 1, starts);
        allStarts[node.number()] = end;
        starts = allStarts;
        end += HASHES + hashes.length;
    }

    boolean isBroken(int number) {
        return ancestorsOf(number) == BROKEN;
    }

    int parentOf(int number) {
        return fields[starts[number] + PARENT];
    }

    int ancestorsOf(int number) {
        return fields[starts[number] + ANCESTORS];
    }

    Inheritance inheritanceOf(int number) {
        return INHERITANCES.get(fields[starts[number] + INHERITANCE]);
    }

    /** False only if the node's ACL has no entry for a holder of these keys. */
    boolean mayConcern(int number, HeldKeys held) {
        int start = starts[number];
        int[] all = fields;
        int count = all[start + HASH_COUNT];
        for (int index = 0; index < count; index++) {
            if (held.mayContain(all[start + HASHES + index])) {
                return true;
            }
        }
        return count == KEYS_NOT_KEPT;
    }

    private static int[] withRoomFor(int length, int[] array) {
        return length <= array.length ? array : Arrays.copyOf(array, Math.max(length, array.length + array.length / 2));
    }
}
