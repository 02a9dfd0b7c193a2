package dev.latchkey.crawl;

import dev.latchkey.access.Principal;
import dev.latchkey.source.DirectoryConnector;
import java.util.List;
import java.util.Set;

/**
 * Bars the users of a {@link DirectoryConnector}'s directories until it has stored their groups. Each bar is a group in the index,
 * so it holds for every process that searches there. Once lifted it is empty, and its entry in the ledger says that it was.
 */
record AwaitedDirectories(SourceGroups groups, List<Principal> bars) {
    static List<Principal> barsOf(NamedConnector named) {
        if (!(named.connector() instanceof DirectoryConnector connector)) {
            return List.of();
        }
        return connector.directories().stream()
                .map(directory -> Principal.barred(
                                "the " + named.source() + " has yet to list the groups of " + directory.name())
                        .inNamespace(directory.namespace()))
                .toList();
    }

    /** Whether some directory has been neither barred nor listed for this index. */
    boolean anyIsNew() {
        return !bars.stream().allMatch(groups::isStored);
    }

    void barNew() {
        bars.stream()
                .filter(bar -> !groups.isStored(bar))
                .forEach(bar -> groups.put(bar, Set.of(Principal.unknownMembers())));
    }

    void liftAll() {
        bars.forEach(bar -> groups.putIfChanged(bar, Set.of()));
    }
}
