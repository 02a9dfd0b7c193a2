package dev.latchkey.crawl.internal.write;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Part;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.internal.Fingerprint;
import dev.latchkey.source.Source;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;

/**
 * A run of writes by one source. They go in batches, and a full batch is applied in the background while the source is read for the
 * next. Reads through the session see its own writes. One thread at a time uses it.
 */
public final class WriteSession {
    /**
     * A write that was not made.
     *
     * @param claimed whether the ledger had its claim already, because it was the index that refused it
     */
    public record Refusal(Ledger.Key key, String cause, boolean claimed) {
        /** The URL or the group. */
        public String subject() {
            return key instanceof Ledger.GroupKey named
                    ? named.group().toString()
                    : WriteBatch.subjectOf(key).toString();
        }
    }

    private final DocumentWriter writer;
    private final Source source;
    private final Executor threads;
    private final Consumer<Refusal> listener;
    private Optional<Lease> lease = Optional.empty();
    private long pass;

    /** Whether an ACL whose URL has a query may not have reached the ledger. */
    private boolean hasUnsentAclWithQuery;

    private WriteBatch filling = new WriteBatch();
    private WriteBatch sent = new WriteBatch();
    private CompletableFuture<List<Refusal>> applied = CompletableFuture.completedFuture(List.of());

    WriteSession(DocumentWriter writer, Source source, Executor threads, Consumer<Refusal> listener) {
        this.writer = writer;
        this.source = source;
        this.threads = threads;
        this.listener = listener;
    }

    public Source source() {
        return source;
    }

    /** Makes its claims under a lease. They fail if this process has lost it. */
    public WriteSession under(Lease lease) {
        this.lease = Optional.of(lease);
        return this;
    }

    /** Sets the full pass that later writes count as listed in. */
    public void listIn(long pass) {
        this.pass = pass;
    }

    public UrlEntries entriesOf(Url url) {
        flushIfTouched(url);
        return writer.entriesOf(url);
    }

    /** This source's entry for a group, if it still gives the group. */
    public Optional<Ledger.Entry> entryOf(Principal group) {
        flushIfTouched(WriteBatch.subjectOf(new Ledger.GroupKey(source, group)));
        return writer.read(state -> state.ledger().find(group)).stream()
                .filter(entry -> entry.source().equals(source) && entry.isLive())
                .findFirst();
    }

    /** The document at a URL. A write that is made from it {@linkplain #relyOn relies on} the entries that were read before. */
    public Optional<StoredDocument> stored(UrlEntries seen) {
        flushIfTouched(seen.url());
        relyOn(seen);
        return writer.stored(seen.url());
    }

    /** Has the next write to a document refused if another source changes the document first, while the write waits in its batch. */
    public void relyOn(UrlEntries seen) {
        filling.relyOn(seen);
    }

    /** A URL, and the one under which the crawl keeps its page if that is another. Given content is kept as it is spelt. */
    public List<Url> spellingsOf(Url url) {
        Url canonical = writer.canonical(url);
        return canonical.equals(url)
                        || entriesOf(url).live(Part.DOCUMENT).isPresent()
                        || entriesOf(canonical).contentSource().isPresent()
                ? List.of(url)
                : List.of(url, canonical);
    }

    /** The copy of a page that the crawl may have in the index. */
    public Optional<IndexedCopy> crawledCopy(Url url) {
        return writer.read(state -> state.find(url)).flatMap(KnownUrl::copy);
    }

    /** See {@link DocumentWriter#isInIndex}. */
    public boolean isInIndex(Ledger.Entry entry) {
        return writer.isInIndex(entry);
    }

    /** Whether the index has this source's entry with these checksums. Any thread may ask. */
    public boolean isCurrent(Optional<Ledger.Entry> known, Checksums checksums) {
        return known.filter(entry ->
                        entry.source().equals(source) && entry.checksums().equals(checksums) && isInIndex(entry))
                .isPresent();
    }

    /** If an entry is current, lists it and returns true: there is no need to write it again. */
    public boolean keepIfCurrent(Optional<Ledger.Entry> known, Checksums checksums) {
        boolean current = isCurrent(known, checksums);
        if (current) {
            keep(known.orElseThrow());
        }
        return current;
    }

    /** Lists an entry in the present pass as it is, if it is this source's. */
    public void keep(Ledger.Entry entry) {
        if (entry.source().equals(source) && entry.pass() != pass) {
            edit(new LedgerEdit.Keep(entry.key(), source, pass));
        }
    }

    /** Makes a change, and with it further edits, such as to the crawl's links. */
    public void write(IndexChange change, Checksums checksums, LedgerEdit... further) {
        List<LedgerEdit> claim = LedgerEdits.of(change, source, pass, checksums);
        claim.addAll(List.of(further));
        filling.add(Optional.of(change), claim);
    }

    /** Makes a change that is made anew each time that it is given. */
    public void write(IndexChange change, LedgerEdit... further) {
        write(change, Checksums.NONE, further);
    }

    /** Makes a change that leaves an entry with its source, and in the pass that listed it. */
    public void rewrite(Ledger.Entry entry, IndexChange change, Checksums checksums) {
        filling.add(Optional.of(change), LedgerEdits.of(change, entry.source(), entry.pass(), checksums));
    }

    /** Gives a URL an ACL, unless the index has the same one from this source. */
    public void putAcl(UrlEntries known, Acl acl) {
        writer.ingest().check(known.url(), acl);
        Checksums checksums = checksumsOf(acl);
        if (!keepIfCurrent(known.aclOf(source), checksums)) {
            write(new IndexChange.PutAcl(source, known.url(), acl), checksums);
            hasUnsentAclWithQuery |= known.url().toString().contains("?");
        }
    }

    /**
     * Closes the ACLs that this source has named after an adaptor's folder, as in {@code /doc/hr?allFiles}, until it gives them again.
     * To remove one could make a page public, should its URL be that of a page after all.
     */
    public void closeAclsNamedAfter(Url folder) {
        if (!writer.read(state -> state.isAdaptor(folder.authority()))) {
            return;
        }
        if (hasUnsentAclWithQuery) {
            flush();
        }
        for (Ledger.Entry acl : writer.read(state -> state.ledger().findAclsWithQuery(folder))) {
            Url name = ((Ledger.UrlKey) acl.key()).url();
            if (acl.source().equals(source)
                    && isOnlyAnAclsName(name)
                    && entriesOf(name).aclOf(source).isPresent()) {
                rewrite(acl, new IndexChange.PutAcl(source, name, Acl.nobody()), checksumsOf(Acl.nobody()));
            }
        }
    }

    /** The query of a page has values, as in {@code ?id=1}. */
    private boolean isOnlyAnAclsName(Url url) {
        String text = url.toString();
        return text.indexOf('=', text.indexOf('?')) < 0
                && entriesOf(url).all().stream()
                        .allMatch(entry -> entry.key().part().isGivenAcl())
                && crawledCopy(url).isEmpty();
    }

    /** Whether this is the ACL that the source has last given to a URL. */
    public boolean hasGiven(UrlEntries known, Acl acl) {
        return known.aclOf(source).map(Ledger.Entry::checksums).equals(Optional.of(checksumsOf(acl)));
    }

    /** Removes this source's definition of a group, with its entry. */
    public void withdraw(StoredGroup group) {
        IndexChange change = new IndexChange.PutGroup(group, Set.of());
        filling.add(Optional.of(change), List.of(new LedgerEdit.Withdraw(LedgerEdits.keyOf(change))));
    }

    /** Edits the ledger, where the index needs no change. */
    public void edit(LedgerEdit edit) {
        filling.add(Optional.empty(), List.of(edit));
    }

    /** Marks a point at which a batch may end. The writes between two such points are claimed together. */
    public void sendIfFull() {
        if (filling.isFull()) {
            send(threads);
        }
    }

    /** Marks such a point too, and ends the batch if the last one has been applied. */
    public void sendIfIdle() {
        if (applied.isDone()) {
            send(threads);
        }
    }

    /** Returns when all writes have reached the index. */
    public void flush() {
        send(Runnable::run);
        awaitSent();
        hasUnsentAclWithQuery = false;
    }

    /** Returns when all writes are durable, and searches see them. */
    public void commit() {
        flush();
        writer.commit();
    }

    private static Checksums checksumsOf(Acl acl) {
        return Checksums.ofAccess(Fingerprint.of(acl.canonicalText()));
    }

    private void flushIfTouched(Object subject) {
        if (filling.touches(subject) || sent.touches(subject)) {
            flush();
        }
    }

    private void send(Executor executor) {
        awaitSent();
        if (filling.isEmpty()) {
            filling = new WriteBatch();
            return;
        }
        WriteBatch batch = filling;
        long listedIn = pass;
        sent = batch;
        filling = new WriteBatch();
        try {
            applied = CompletableFuture.supplyAsync(() -> writer.apply(batch, source, lease, listedIn), executor);
        } catch (RejectedExecutionException e) {
            writer.gate().checkOpen();
            throw e;
        }
    }

    private void awaitSent() {
        List<Refusal> refusals;
        try {
            refusals = applied.join();
        } catch (CompletionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            StorageException.rethrowIfFatal(cause);
            throw new StorageException("The index cannot be written", cause);
        }
        sent = new WriteBatch();
        applied = CompletableFuture.completedFuture(List.of());
        refusals.forEach(listener);
    }
}
