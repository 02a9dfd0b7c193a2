package dev.latchkey.sharepoint;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.pattern.UrlPattern;
import java.util.List;

/**
 * What the host has said, apart from how to connect.
 *
 * @param admitted the groups outside which nobody may read; empty if the host has named none
 */
record Settings(
        SiteCollection site,
        Acl policy,
        List<Principal> admitted,
        Claims claims,
        List<UrlPattern> excluded,
        boolean includesSystemLibraries,
        int pageSize) {
    /** Whether the host leaves out what is at a path from the server's root. */
    boolean excludes(String path) {
        String address = site.addressOf(path);
        return excluded.stream().anyMatch(pattern -> pattern.matches(address));
    }
}
