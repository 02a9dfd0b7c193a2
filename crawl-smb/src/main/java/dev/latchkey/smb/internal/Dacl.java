package dev.latchkey.smb.internal;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import jcifs.ACE;
import jcifs.internal.dtyp.SecurityDescriptor;

/**
 * The entries of a Windows security descriptor, in their order.
 *
 * @param owner the owner's SID, if it was sent
 * @param group the owning group's, likewise
 */
public record Dacl(List<Entry> entries, Optional<String> owner, Optional<String> group) {
    public static final String EVERYONE = "S-1-1-0";

    /** An entry. Any kind but a plain allow, such as one with a condition, counts as a deny. */
    public record Entry(boolean allows, int flags, int rights, String sid) {}

    /** A descriptor without a list gives everyone all rights, and one with an empty list nobody any. */
    static Dacl of(SecurityDescriptor descriptor) {
        ACE[] entries = descriptor.getAces();
        return new Dacl(
                entries == null
                        ? List.of(new Entry(true, 0, ACE.GENERIC_ALL, EVERYONE))
                        : Stream.of(entries)
                                .map(entry -> new Entry(
                                        entry.isAllow(),
                                        entry.getFlags(),
                                        entry.getAccessMask(),
                                        entry.getSID().toString()))
                                .toList(),
                Optional.ofNullable(descriptor.getOwnerUserSid()).map(Object::toString),
                Optional.ofNullable(descriptor.getOwnerGroupSid()).map(Object::toString));
    }
}
