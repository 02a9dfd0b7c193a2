package dev.latchkey.crawl.internal.visit;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.Gate;
import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.crawl.internal.template.Templates;
import dev.latchkey.crawl.internal.write.DocumentWriter;
import dev.latchkey.crawl.internal.write.Draft;
import dev.latchkey.crawl.internal.write.UrlEntries;
import dev.latchkey.crawl.internal.write.WriteSession;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.internal.LruCache;
import dev.latchkey.source.Source;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.Lease;
import dev.latchkey.state.LeaseLostException;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.url.Url;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Hands one crawl's changes to the writer, and says what they make of a visit. Thread-safe. */
public final class PageWriter {
    private static final int ACLS_REMEMBERED = 1_000;

    private final LruCache<Url, Acl> writtenAcls = new LruCache<>(ACLS_REMEMBERED);
    private final DocumentWriter writer;
    private final Templates templates;
    private final Gate gate = new Gate("The crawl is over");

    public PageWriter(DocumentWriter writer, Templates templates) {
        this.writer = writer;
        this.templates = templates;
    }

    /** Why the crawl must leave a URL and the index's document at it alone, if so. */
    static Optional<Cause> exclusionBy(UrlEntries entries) {
        if (entries.isErased()) {
            return Optional.of(new Cause(CauseCode.ERASED, UrlEntries.ERASED));
        }
        return entries.contentSource()
                .map(source -> "its content comes from the " + source)
                .or(() -> entries.allLive(Part.CRAWL_ORDER)
                        .filter(order -> order.notes().withheld())
                        .findAny()
                        .map(order -> "it was deleted by the " + order.source()))
                .map(cause -> new Cause(CauseCode.OTHER_SOURCE, cause));
    }

    UrlEntries entriesOf(Url url) {
        return gate.call(() -> writer.entriesOf(url));
    }

    Optional<StoredDocument> stored(Url url) {
        return gate.call(() -> writer.stored(url));
    }

    Document originalOf(StoredDocument stored) {
        return writer.ingest().originalOf(stored);
    }

    /** Indexes a page. If the draft or the hook leaves it out, it does so for this cause. */
    Visit.Done put(Job job, Draft draft, IndexedCopy copy, Cause whenLeftOut) {
        IndexChange.OfUrl change = writer.ingest().prepare(Source.CRAWL, draft, () -> stored(job.url()));
        if (change instanceof IndexChange.Remove) {
            return remove(job, UrlState.EXCLUDED, whenLeftOut);
        }
        write(job, change);
        boolean accessChanged = job.copy().filter(old -> !old.hasAccessOf(copy)).isPresent();
        if (change instanceof IndexChange.PutDocument put) {
            Cause cause = put.document().indexed().truncated() ? Cause.TRUNCATED : Cause.NONE;
            return new Visit.Done(job.withCopy(Optional.of(copy)), UrlState.INDEXED, cause, accessChanged);
        }
        // Only its ACL is kept. With no checksum for its content, the page is judged anew at each visit.
        Checksums ofAcl = new Checksums(Optional.empty(), copy.checksums().access());
        Job parent =
                job.withCopy(Optional.of(new IndexedCopy(Optional.empty(), ofAcl, copy.override(), copy.read(), 0)));
        boolean wasIndexed =
                job.copy().flatMap(old -> old.checksums().content()).isPresent();
        UrlState state = wasIndexed ? UrlState.REMOVED : UrlState.EXCLUDED;
        return new Visit.Done(parent, state, whenLeftOut, wasIndexed || accessChanged, false, accessChanged);
    }

    /** Writes the ACLs of a page's ancestors that this crawl has not seen yet, and returns whether there were any. */
    boolean putAcls(Job job, Map<Url, Acl> acls) {
        boolean anyNew = false;
        for (Map.Entry<Url, Acl> acl : acls.entrySet()) {
            synchronized (writtenAcls) {
                if (!writtenAcls.get(acl.getKey()).equals(Optional.of(acl.getValue()))) {
                    anyNew |= putAcl(job, acl.getKey(), acl.getValue());
                }
            }
        }
        return anyNew;
    }

    /** Takes back a source's deletion of a page, which is then crawled again. Returns whether the deletion still stood. */
    boolean readmit(Job job, Url url, Source source) {
        return inSession(job, session -> {
            boolean stands = session.entriesOf(url)
                    .live(Part.CRAWL_ORDER, source)
                    .filter(order -> order.notes().equals(Notes.WITHHELD))
                    .isPresent();
            if (stands) {
                session.write(
                        new IndexChange.RemoveCrawlOrder(source, url),
                        new LedgerEdit.Revisit(url, LedgerEdit.Revisit.Need.REREAD));
            }
            return stands;
        });
    }

    /** Forgets which ancestors' ACLs it has written, since another process may have changed them. */
    public void forgetWrittenAcls() {
        writtenAcls.clear();
    }

    /** Removes the copy, on evidence that it should not be there. Where there is none, the outcome is as given. */
    public Visit.Done remove(Job job, UrlState withoutCopy, Cause cause) {
        if (job.copy().isEmpty()) {
            return new Visit.Done(job, withoutCopy, cause, false);
        }
        write(job, new IndexChange.Remove(job.url(), Part.DOCUMENT));
        return new Visit.Done(job.withCopy(Optional.empty()), UrlState.REMOVED, cause, true);
    }

    /** Shows the URL to nobody, until the source can be read again. */
    Visit.Done hide(Job job, UrlState state, Cause cause) {
        if (job.copy().isEmpty()) {
            return new Visit.Done(job, state, cause, false);
        }
        write(job, new IndexChange.Hide(job.url()));
        Cause hidden = cause.and(Cause.HIDDEN);
        return new Visit.Done(job.withCopy(Optional.of(IndexedCopy.IN_DOUBT)), state, hidden, true);
    }

    /** Hides a page that the credential rules no longer leave public, without waiting for its site. Empty if there is no need. */
    public Optional<Job> hideIfNoLongerPublic(Job job) {
        if (!job.mayHaveLostPublicAccess()
                || stored(job.url())
                        .filter(stored -> !stored.isPublicByItself())
                        .isPresent()) {
            return Optional.empty();
        }
        return Optional.of(hide(job, UrlState.FAILED, Cause.NONE).job());
    }

    /** Does the same without taking the page's link, if the index says that it came as public, and returns whether it did. The page is
     * then due again, even if another process is visiting it. */
    public boolean hideBeforeItsTurn(Job job) {
        Url url = job.url();
        if (!job.mayHaveLostPublicAccess()) {
            return false;
        }
        return gate.call(() -> {
            WriteSession session = writer.open(Source.CRAWL, refusal -> {});
            UrlEntries entries = session.entriesOf(url);
            IndexChange.Hide hide = new IndexChange.Hide(url);
            boolean hides = allowed(job, hide, entries).isPresent()
                    && session.stored(entries)
                            .filter(stored -> stored.original().access().equals(Access.PUBLIC))
                            .isPresent();
            if (hides) {
                session.write(hide, new LedgerEdit.Revisit(url, LedgerEdit.Revisit.Need.REREAD));
                session.flush();
            }
            return hides;
        });
    }

    /** Whether a site's pages may have to be stripped of another template than they were. */
    public boolean needsReview(String site) {
        return templates.needsReview(site);
    }

    /** Does so, where they have to. None of the site's visits may be under way when it starts. */
    public void review(String site) {
        templates.review(site, step -> gate.run(step::run));
    }

    /** Waits for the writes under way and refuses later ones, so that a worker may outlive its crawl harmlessly. */
    public void close() {
        gate.close();
    }

    private boolean putAcl(Job job, Url url, Acl acl) {
        boolean isWritten = inSession(job, session -> {
            session.putAcl(session.entriesOf(url), acl);
            return true;
        });
        if (isWritten) {
            writtenAcls.put(url, acl);
        }
        return isWritten;
    }

    /**
     * Writes to other URLs than the job's. Many pages lead to those, so they are claimed under a token of their own: the job's may be
     * older than an earlier write. Returns what the writes do, or false if the site is another process's by now.
     */
    private boolean inSession(Job job, Predicate<WriteSession> writes) {
        return gate.call(() -> {
            WriteSession session = writer.open(Source.CRAWL, refusal -> {
                        throw new IllegalArgumentException(refusal.cause());
                    })
                    .under(Lease.onSite(job.url().authority()));
            try {
                boolean result = writes.test(session);
                session.flush();
                return result;
            } catch (StorageException e) {
                if (e.getCause() instanceof LeaseLostException) {
                    return false;
                }
                throw e;
            }
        });
    }

    private void write(Job job, IndexChange.OfUrl change) {
        long fencingToken = job.known().fencingToken();
        Templates.Stripper stripper = gate.call(() -> templates.before(change, fencingToken));
        gate.run(() -> writer.writePage(
                job.url(),
                fencingToken,
                entries -> allowed(job, entries.sparingHostAcl(change, writer::stored), entries)
                        .map(allowed -> stripper.strip(allowed, entries))));
    }

    /** Since the job began, another source may have taken its URL or ordered it crawled as secure. */
    private static Optional<IndexChange.OfUrl> allowed(Job job, IndexChange.OfUrl change, UrlEntries entries) {
        boolean isHosts = entries.hasHostsDocument();
        if (exclusionBy(entries).isPresent() || (isHosts && !(change instanceof IndexChange.PutDocument))) {
            return Optional.empty();
        }
        if (change instanceof IndexChange.PutDocument put
                && put.access().equals(Access.PUBLIC)
                && job.override().keepsStatedAccess()
                && entries.crawlOrder().secure()) {
            StoredDocument secured = put.document().withAccess(Access.SECURE);
            return Optional.of(new IndexChange.PutDocument(put.source(), secured, put.notes(), put.displaces()));
        }
        return Optional.of(change);
    }
}
