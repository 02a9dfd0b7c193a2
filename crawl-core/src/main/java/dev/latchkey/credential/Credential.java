package dev.latchkey.credential;

/**
 * What the crawler or a searcher logs in with: a {@link Password}, or another kind from {@code crawl-auth}. Each one gets
 * connections and cookies of its own. Its {@code toString()} appears in diagnostics, and holds no secret.
 */
public interface Credential {}
