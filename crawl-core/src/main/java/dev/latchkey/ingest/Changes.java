package dev.latchkey.ingest;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSink;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;

/**
 * The host's own changes to an index, which pass the hook and the limits but not the crawl's patterns. Closing commits
 * them. This is not a transaction: another thread's commit may show some earlier, and none is undone if a later one
 * fails. Input that is past a limit throws {@link IllegalArgumentException}.
 */
public final class Changes implements AutoCloseable {
    private interface Write {
        void run() throws IOException;
    }

    private final Ingest ingest;
    private final IndexSink sink;

    /** Changes that go through an ingest step into a sink. */
    public Changes(Ingest ingest, IndexSink sink) {
        this.ingest = ingest;
        this.sink = sink;
    }

    /** Adds or replaces a document. */
    public void put(Document document) {
        Optional<Document> prepared = ingest.prepare(document);
        write(prepared.isPresent() ? () -> sink.put(prepared.get()) : () -> sink.remove(document.url()));
    }

    /** Removes a document. A crawled page returns when it changes, unless a pattern excludes it. */
    public void remove(String url) {
        write(() -> sink.remove(Url.of(url)));
    }

    /**
     * Gives a URL an ACL: for its document, whose content is kept, and for other ACLs to inherit from. The URL needs no
     * document. The ACL stays until it is removed, or a document with an ACL of its own is put there.
     */
    public void putAcl(String url, Acl acl) {
        Url key = Url.of(url);
        ingest.check(key, acl);
        write(() -> sink.putAcl(key, acl));
    }

    /** Undoes {@link #putAcl}. A document that came as public is so again; any other is left secure, with no ACL. */
    public void removeAcl(String url) {
        write(() -> sink.removeAcl(Url.of(url)));
    }

    /** Replaces a group's members, which are users and other groups. With none, forgets the group. */
    public void putGroup(Principal group, Collection<Principal> members) {
        if (group.scope() != Principal.Scope.GROUP) {
            throw new IllegalArgumentException("Only a group has members, and the " + group + " is none");
        }
        write(() -> sink.putGroup(group, Set.copyOf(members)));
    }

    /** Makes the changes durable, and visible to the searches that start afterwards. */
    @Override
    public void close() {
        write(sink::commit);
    }

    private static void write(Write write) {
        try {
            write.run();
        } catch (IOException e) {
            throw new UncheckedIOException("The index cannot be written: " + e.getMessage(), e);
        }
    }
}
