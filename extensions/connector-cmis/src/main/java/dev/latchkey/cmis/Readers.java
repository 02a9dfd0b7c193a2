package dev.latchkey.cmis;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Turns a repository's ACL into the index's.
 *
 * @param principals whom a principal's id stands for; empty if every document is to be confirmed live
 * @param anyone the groups that stand for the repository's {@code principalIdAnyone}
 * @param hasNoDenies whether the host has stated that the repository denies nobody
 */
record Readers(Optional<Function<String, List<Principal>>> principals, List<Principal> anyone, boolean hasNoDenies) {
    /** The standard leaves it to the repository whether {@code cmis:write} includes reading. */
    private static final Set<String> READING = Set.of("cmis:read", "cmis:all");

    /** Whether the index holds permissions, which can go out of date. */
    boolean areIndexed(RepositoryInfo repository) {
        return principals.isPresent() && repository.hasTellingAcls() && (hasNoDenies || !repository.mayHideDenies());
    }

    /** {@code SECURE} leaves every searcher to the live check. */
    Access of(CmisObject document, RepositoryInfo repository) {
        Optional<List<CmisObject.Grant>> grants = document.exactAcl();
        // Any other entry could mean anything, a denial included.
        if (!areIndexed(repository)
                || grants.isEmpty()
                || !grants.get().stream().allMatch(Readers::letsRead)) {
            return Access.SECURE;
        }
        Acl.Builder acl = Acl.builder();
        for (CmisObject.Grant grant : grants.get()) {
            if (grant.principal().equals(repository.anyone())) {
                acl.permit(anyone);
            } else if (!grant.principal().equals(repository.anonymous())) {
                acl.permit(principals.orElseThrow().apply(grant.principal()));
            }
        }
        return acl.build();
    }

    private static boolean letsRead(CmisObject.Grant grant) {
        return !grant.principal().isBlank() && grant.permissions().stream().anyMatch(READING::contains);
    }
}
