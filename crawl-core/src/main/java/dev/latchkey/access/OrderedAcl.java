package dev.latchkey.access;

import java.util.ArrayList;
import java.util.List;

/**
 * Permissions in which the first entry that matches decides, as in Windows and POSIX. {@link AclChain} stores them as ACLs.
 *
 * @param entries the entries, without those that cannot matter
 */
public record OrderedAcl(List<Entry> entries) {
    /**
     * One entry.
     *
     * @param permits whether it permits or denies
     * @param principals whom, under any of their names
     * @param matchesAll whether they stand for everyone. It then needs no group to match a deny or to pass a parent
     */
    public record Entry(boolean permits, List<Principal> principals, boolean matchesAll) {
        /** Copies the list. */
        public Entry {
            principals = List.copyOf(principals);
        }
    }

    /** Drops what follows an entry for everyone, and the denies that no permit follows. */
    public OrderedAcl {
        int end = 0;
        for (int index = 0; index < entries.size(); index++) {
            end = entries.get(index).permits() ? index + 1 : end;
            if (entries.get(index).matchesAll()) {
                break;
            }
        }
        entries = List.copyOf(entries.subList(0, end));
    }

    /** Whether it permits everyone and denies nobody. */
    public boolean isOpen() {
        return permitsTheRest() && entries.stream().allMatch(Entry::permits);
    }

    /**
     * An ACL that lets through what inherits from it only for those whom this permits. All its denies come first, since no kind
     * of inheritance lets a parent's permit overrule a deny and still leave the child a say.
     */
    public Acl.Builder asGate() {
        Acl.Builder gate = Acl.builder()
                .inheritance(permitsTheRest() ? Inheritance.PARENT_OVERRIDES : Inheritance.AND_BOTH_PERMIT);
        for (Entry entry : entries) {
            if (!entry.permits()) {
                gate.deny(entry.principals());
            } else if (!permitsTheRest()) {
                gate.permit(entry.principals());
            }
        }
        return gate;
    }

    /** Runs of denies and then permits. Within each a deny wins, as in any ACL, and an earlier one overrides a later. */
    List<Acl.Builder> levels() {
        List<Acl.Builder> levels = new ArrayList<>(List.of(Acl.builder()));
        boolean afterPermit = false;
        for (Entry entry : entries) {
            if (afterPermit && !entry.permits()) {
                levels.add(Acl.builder().inheritance(Inheritance.CHILD_OVERRIDES));
            }
            Acl.Builder level = levels.get(levels.size() - 1);
            if (entry.permits()) {
                level.permit(entry.principals());
            } else {
                level.deny(entry.principals());
            }
            afterPermit = entry.permits();
        }
        return levels;
    }

    private boolean permitsTheRest() {
        return !entries.isEmpty() && entries.get(entries.size() - 1).matchesAll();
    }
}
