package dev.latchkey.crawl.internal.source;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.crawl.internal.read.Digests;
import dev.latchkey.crawl.internal.write.WriteSession;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.source.DirectoryConnector;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One source's groups. A group that ignores case replaces all its spellings in the index, but their entries cannot be found from it.
 * So a spelling's entry is trusted only while the source has no entry that ignores case.
 */
record SourceGroups(WriteSession session, boolean global) {
    void put(Principal group, Set<Principal> members) {
        Checksums checksums = Checksums.ofAccess(Digests.of(
                Acl.builder().permit(group).build().canonicalText(),
                Acl.builder().permit(members).build().canonicalText(),
                String.valueOf(global)));
        if (anyCaseEntryOver(group).isPresent() || !session.keepIfCurrent(session.entryOf(group), checksums)) {
            session.write(new IndexChange.PutGroup(stored(group), members), checksums);
        }
    }

    /**
     * Keeps the earlier members of a group that cannot be read, even if the record calls it a user. A group with no earlier members
     * would deny nobody, so it gets unknown ones.
     */
    void keepOrMarkUnknown(Principal named) {
        Principal group = new Principal(
                Principal.Scope.GROUP, named.name(), named.namespace(), named.caseSensitive(), named.qualified());
        List<Ledger.Entry> earlier = Stream.of(group, group.ignoringCase())
                .flatMap(spelling -> session.entryOf(spelling).stream())
                .toList();
        if (earlier.stream().anyMatch(session::isInIndex)) {
            earlier.forEach(session::keep);
        } else {
            session.write(IndexChange.PutGroup.withUnknownMembers(stored(group)));
        }
    }

    /** Hides all secure documents from the users of a directory, with a group that anyone may be in. A sweep lifts it. */
    void bar(DirectoryConnector.Directory directory) {
        Principal bar =
                Principal.barred("the " + session.source() + " has yet to list the groups of " + directory.name());
        session.write(IndexChange.PutGroup.withUnknownMembers(stored(bar.inNamespace(directory.namespace()))));
    }

    /** Withdraws a group that the source no longer lists, without taking along a spelling that has replaced it. */
    void drop(Principal group, Ledger.Entry entry) {
        boolean isSuperseded = group.caseSensitive()
                ? anyCaseEntryOver(group).filter(Ledger.Entry::isInPlace).isPresent()
                : entry.status() == Ledger.Status.REPLACED;
        if (isSuperseded) {
            session.edit(new LedgerEdit.Withdraw(entry.key()));
        } else {
            session.withdraw(stored(group));
        }
    }

    private Optional<Ledger.Entry> anyCaseEntryOver(Principal group) {
        return group.caseSensitive() ? session.entryOf(group.ignoringCase()) : Optional.empty();
    }

    private StoredGroup stored(Principal group) {
        return new StoredGroup(group, session.source(), global);
    }
}
