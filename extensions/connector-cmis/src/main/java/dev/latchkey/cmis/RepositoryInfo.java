package dev.latchkey.cmis;

import java.util.List;
import java.util.regex.Pattern;

/**
 * What a repository says of itself. A text that it leaves out is empty.
 *
 * @param product the names of its vendor and its product
 * @param loggedTypes the base types whose changes the log records
 * @param contentPermissions what its permission mapping names for reading content
 */
record RepositoryInfo(
        String product,
        String rootFolderId,
        String queryCapability,
        String aclCapability,
        String changesCapability,
        String latestToken,
        boolean changesIncomplete,
        List<String> loggedTypes,
        List<String> contentPermissions,
        String anyone,
        String anonymous) {

    static final String VIEW_CONTENT = "canViewContent.Object";

    private static final Pattern PRODUCTS_WITH_DENIES = Pattern.compile("alfresco|filenet", Pattern.CASE_INSENSITIVE);

    /**
     * Whether the product has denies, which CMIS cannot express, and is not known to call an ACL with one inexact. Alfresco leaves
     * them out, and calls the ACL of every document exact.
     */
    boolean mayHideDenies() {
        return PRODUCTS_WITH_DENIES.matcher(product).find();
    }

    boolean answersQueries() {
        return !List.of("none", "fulltextonly").contains(queryCapability);
    }

    /** Whether an ACL tells who may read content, which it does not if that takes more than {@code cmis:read}. */
    boolean hasTellingAcls() {
        return List.of("discover", "manage").contains(aclCapability)
                && (contentPermissions.isEmpty() || contentPermissions.contains("cmis:read"));
    }

    /** A log without folders would miss the permissions that documents inherit. */
    boolean hasChangeLog() {
        return List.of("objectidsonly", "properties", "all").contains(changesCapability)
                && !latestToken.isEmpty()
                && (loggedTypes.isEmpty() || loggedTypes.containsAll(List.of("cmis:document", "cmis:folder")));
    }
}
