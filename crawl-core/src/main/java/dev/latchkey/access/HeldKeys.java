package dev.latchkey.access;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** The {@linkplain MatchKeys keys} that an identity holds, with a bit for each hash that turns most others away unread. */
final class HeldKeys {
    private static final int KEYS_PER_HOLDER = 4;
    private static final int BITS_PER_KEY = 32;
    private static final int SPREAD = 0x9E3779B9;

    private final Set<String> keys;
    private final Set<String> possibleKeys = new HashSet<>();
    private final BitSet hashes = new BitSet();
    private final int shift;

    HeldKeys(Collection<Principal> holders, Collection<Principal> possibleHolders) {
        int maxKeys = KEYS_PER_HOLDER * (holders.size() + possibleHolders.size()) + 1;
        this.keys = new HashSet<>(2 * maxKeys);
        this.shift = Integer.numberOfLeadingZeros(BITS_PER_KEY * Math.min(maxKeys, 1 << 20));
        addKeysOf(holders, keys);
        addKeysOf(possibleHolders, possibleKeys);
    }

    boolean mayContain(int hash) {
        return hashes.get(bitOf(hash));
    }

    /** A key that is only possibly held matches a deny, and no permit. */
    boolean matches(String key, boolean isDenied) {
        return keys.contains(key) || (isDenied && possibleKeys.contains(key));
    }

    private void addKeysOf(Collection<Principal> holders, Set<String> into) {
        for (Principal holder : holders) {
            for (String key : MatchKeys.ofHolder(holder)) {
                into.add(key);
                hashes.set(bitOf(key.hashCode()));
            }
        }
    }

    private int bitOf(int hash) {
        return (hash * SPREAD) >>> shift;
    }
}
