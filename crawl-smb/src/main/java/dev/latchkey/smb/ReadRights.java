package dev.latchkey.smb;

import dev.latchkey.access.OrderedAcl;
import dev.latchkey.smb.internal.Dacl;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** What a Windows ACL says of the one right to read data: the first entry that has it, and that matches, decides. */
final class ReadRights {
    private static final int READ_DATA = 0x1;
    private static final int GENERIC_ALL = 0x1000_0000;
    private static final int GENERIC_READ = 0x8000_0000;
    private static final int INHERIT_ONLY = 0x8;
    private static final String OWNER_RIGHTS = "S-1-3-4";

    /** Everyone, NETWORK and Authenticated Users. Whoever has logged in over the network is in all three. */
    private static final Set<String> ALL_USERS = Set.of(Dacl.EVERYONE, "S-1-5-2", "S-1-5-11");

    private ReadRights() {}

    /** The SIDs that matter. */
    static List<String> sidsIn(Dacl dacl) {
        return relevant(dacl).map(entry -> sidOf(entry, dacl)).distinct().toList();
    }

    /**
     * A searcher who is known by name alone cannot be matched with a deny whose name is unknown. So that it holds all the same,
     * the permits after it match by SID alone.
     */
    static OrderedAcl of(Dacl dacl, Map<String, Trustee> trustees) {
        List<OrderedAcl.Entry> entries = new ArrayList<>();
        boolean namesSuffice = true;
        for (Dacl.Entry entry : relevant(dacl).toList()) {
            String sid = sidOf(entry, dacl);
            Trustee trustee = Objects.requireNonNull(trustees.get(sid));
            if (entry.allows()) {
                entries.add(new OrderedAcl.Entry(
                        true, namesSuffice ? trustee.all() : trustee.sids(), namesSuffice && ALL_USERS.contains(sid)));
            } else {
                entries.add(
                        new OrderedAcl.Entry(false, trustee.all(), ALL_USERS.contains(sid) || !trustee.membersKnown()));
                namesSuffice &= trustee.namesKnown();
            }
        }
        return new OrderedAcl(entries);
    }

    private static Stream<Dacl.Entry> relevant(Dacl dacl) {
        return dacl.entries().stream()
                .filter(entry -> (entry.flags() & INHERIT_ONLY) == 0)
                .filter(entry -> (entry.rights() & (READ_DATA | GENERIC_READ | GENERIC_ALL)) != 0);
    }

    /** Where the owner is not known, a deny for the owner could be for anyone. */
    private static String sidOf(Dacl.Entry entry, Dacl dacl) {
        return entry.sid().equals(OWNER_RIGHTS)
                ? dacl.owner().orElse(entry.allows() ? OWNER_RIGHTS : Dacl.EVERYONE)
                : entry.sid();
    }
}
