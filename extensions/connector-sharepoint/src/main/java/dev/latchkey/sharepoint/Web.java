package dev.latchkey.sharepoint;

import java.util.UUID;

/**
 * A site or subsite, which the REST interface calls a web.
 *
 * @param path from the server's root, without a closing slash
 */
record Web(UUID id, Key key, String path, String resource, String title) {
    static Web of(SiteCollection site, UUID id, String path, String title) {
        return new Web(id, site.key().web(id), path, site.web(path), title);
    }

    /** Whether the other is this site, or lies below it. */
    boolean contains(Web other) {
        return id.equals(other.id) || other.path.startsWith(path + '/');
    }
}
