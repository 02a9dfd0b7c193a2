package dev.latchkey.access;

import java.util.Arrays;

/** A byte for each {@link AclNode}. Thread-safe, though a code may be lost in a race, and must then be worked out again. */
final class NodeCodes {
    static final byte UNKNOWN = 0;

    private final NodeTable table;
    private volatile byte[] codes = {};

    NodeCodes(NodeTable table) {
        this.table = table;
    }

    byte get(int number) {
        byte[] known = codes;
        return number < known.length ? known[number] : UNKNOWN;
    }

    void set(int number, byte code) {
        byte[] known = codes;
        if (number >= known.length) {
            known = Arrays.copyOf(known, Math.max(table.size() + 1, known.length + known.length / 2));
            codes = known;
        }
        known[number] = code;
    }
}
