package dev.latchkey.crawl;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.UrlOutcome.Kind;
import dev.latchkey.document.Document;
import dev.latchkey.internal.LruCache;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Leases;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** The changes that one crawl makes to the index. Thread-safe. */
final class IndexUpdates {
    private interface Use<T> {
        T run() throws IOException;
    }

    private static final int ACLS_REMEMBERED = 1_000;

    private final LruCache<Url, Acl> writtenAcls = new LruCache<>(ACLS_REMEMBERED);
    private final Parts parts;
    private final FedUrls fed;
    private final Lock claims;
    private final ReadWriteLock gate = new ReentrantReadWriteLock();
    private boolean shut;

    IndexUpdates(Parts parts, FedUrls fed) {
        this.parts = parts;
        this.claims = parts.claims().readLock();
        this.fed = fed;
    }

    Visit.Done put(Job job, Document document, IndexedCopy copy) {
        write(job, sink -> sink.put(asSecureAsFed(job, document)));
        return indexed(job, copy);
    }

    private static Visit.Done indexed(Job job, IndexedCopy copy) {
        boolean accessChanged = job.copy()
                .filter(old -> !old.accessChecksum().equals(copy.accessChecksum()))
                .isPresent();
        return new Visit.Done(job.withCopy(Optional.of(copy)), Kind.INDEXED, "", accessChanged);
    }

    /** For a document with its copy's access. A fed ACL must not become the page's own, and go with its next version. */
    Visit.Done putKeepingAcl(Job job, Document document, IndexedCopy copy) {
        write(job, sink -> {
            sink.put(asSecureAsFed(job, document));
            if (document.access() instanceof Acl acl && fed.hasAcl(job.url())) {
                sink.putAcl(job.url(), acl);
            }
        });
        return indexed(job, copy);
    }

    /** Writes those that this crawl has not written yet, and returns whether there were any. */
    boolean putAcls(Job job, Map<Url, Acl> acls) {
        boolean wrote = false;
        for (Map.Entry<Url, Acl> acl : acls.entrySet()) {
            synchronized (writtenAcls) {
                if (!writtenAcls.get(acl.getKey()).equals(Optional.of(acl.getValue()))) {
                    wrote |= use(() -> putAcl(job, acl.getKey(), acl.getValue()));
                }
            }
        }
        return wrote;
    }

    /** Another process may have written them since. */
    void forgetWrittenAcls() {
        writtenAcls.clear();
    }

    Optional<Document> stored(Url url) {
        return use(() -> parts.sink().get(url));
    }

    boolean isKnownSecure(Url url) {
        return stored(url)
                .filter(document -> !document.access().equals(Access.PUBLIC))
                .isPresent();
    }

    /** Removes the copy, on evidence that it should not be there. Where there is none, the outcome is as given. */
    Visit.Done remove(Job job, Kind withoutCopy, String cause) {
        if (job.copy().isEmpty()) {
            return Visit.Done.leavingIndex(job, withoutCopy, cause);
        }
        write(job, sink -> sink.remove(job.url()));
        return new Visit.Done(job.withCopy(Optional.empty()), Kind.REMOVED, cause, true);
    }

    /** Leaves a page out of the results, but keeps its ACL if others may inherit from it. */
    Visit.Done leaveOut(Job job, Access access, IndexedCopy read, String cause) {
        Optional<Acl> parent = Parents.aclIn(access);
        if (parent.isEmpty()) {
            return remove(job, Kind.EXCLUDED, cause);
        }
        write(job, sink -> sink.putParent(job.url(), parent.get()));
        // No content has this checksum, so the page is judged anew at each visit.
        IndexedCopy copy = new IndexedCopy(Optional.empty(), "", read.accessChecksum(), read.read());
        boolean wasIndexed =
                job.copy().filter(old -> !old.contentChecksum().isEmpty()).isPresent();
        boolean changed = job.copy()
                .filter(old -> !old.accessChecksum().equals(copy.accessChecksum()))
                .isPresent();
        Kind kind = wasIndexed ? Kind.REMOVED : Kind.EXCLUDED;
        return new Visit.Done(job.withCopy(Optional.of(copy)), kind, cause, wasIndexed || changed, false, changed);
    }

    /** Shows the URL to nobody, until the source can be read again. */
    Visit.Done hide(Job job, Kind kind, String cause) {
        if (job.copy().isEmpty()) {
            return Visit.Done.leavingIndex(job, kind, cause);
        }
        write(job, sink -> sink.hide(job.url()));
        Job hidden = job.withCopy(Optional.of(IndexedCopy.IN_DOUBT));
        return new Visit.Done(hidden, kind, cause + "; the indexed copy is hidden", true);
    }

    /** Waits for the writes under way and refuses later ones, so that a worker may outlive its crawl harmlessly. */
    void shut() {
        gate.writeLock().lock();
        try {
            shut = true;
        } finally {
            gate.writeLock().unlock();
        }
    }

    /** A feed may have made the page secure since its turn came, or have given it an ACL that this index never had. */
    private Document asSecureAsFed(Job job, Document document) {
        if (!(document.access() instanceof Acl) && fed.hasLostAcl(job.url())) {
            return document.toBuilder().access(Acl.nobody()).build();
        }
        boolean closed = job.exposure() == Exposure.AS_STATED
                && document.access().equals(Access.PUBLIC)
                && fed.notesOn(job.url()).secure();
        return closed ? document.toBuilder().access(Access.SECURE).build() : document;
    }

    /** Many pages lead to the same ACL, so it needs a stamp of its own: the job's may be older than a write that it follows. */
    private boolean putAcl(Job job, Url url, Acl acl) throws IOException {
        Optional<Leases> leases = parts.state().leases();
        OptionalLong stamp = leases.isPresent()
                ? leases.get().stamp(Lease.onSite(job.url().authority()))
                : OptionalLong.of(job.known().stamp());
        if (stamp.isPresent()) {
            parts.sinkAt(stamp.getAsLong()).putAcl(url, acl);
            writtenAcls.put(url, acl);
        }
        return stamp.isPresent();
    }

    /** A feed may have claimed the URL while it was being fetched. If it does so later, its stamp is the higher one. */
    private void write(Job job, SourceWrites.Write write) {
        use(() -> {
            claims.lock();
            try {
                if (fed.claimOn(job.url()).isEmpty()) {
                    write.to(parts.sinkAt(job.known().stamp()));
                }
                return true;
            } finally {
                claims.unlock();
            }
        });
    }

    private <T> T use(Use<T> use) {
        gate.readLock().lock();
        try {
            if (shut) {
                throw new CancellationException("The crawl is over");
            }
            return use.run();
        } catch (IllegalArgumentException | CancellationException | CrawlException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new CrawlException("The index cannot be written", e);
        } finally {
            gate.readLock().unlock();
        }
    }
}
