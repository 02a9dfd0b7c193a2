package dev.latchkey.crawl.internal.write;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.crawl.internal.OneLine;
import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Part;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.ingest.Changes;
import dev.latchkey.source.Source;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The host's changes, as writes by the source {@code host}. Thread-safe. */
public final class HostChanges extends Changes {
    private final Ingest ingest;
    private final InstantSource clock;
    private final List<WriteSession.Refusal> refusals = new ArrayList<>();
    private final WriteSession session;

    /** Starts some changes. The clock dates what diagnostics say of them. */
    public HostChanges(DocumentWriter writer, InstantSource clock) {
        this.ingest = writer.ingest();
        this.clock = clock;
        this.session = writer.open(Source.HOST, refusals::add);
    }

    /** Throws a failure of the index or the state as the host's calls do. */
    public static <T> T unwrapping(Supplier<T> call) {
        try {
            return call.get();
        } catch (StorageException e) {
            if (e.getCause() instanceof IOException cause) {
                throw new UncheckedIOException(e.getMessage() + ": " + cause.getMessage(), cause);
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void put(Document document) {
        Url url = document.url();
        IndexChange change;
        try {
            change = ingest.prepare(Source.HOST, Draft.of(document, document.access() instanceof Acl));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(notStored(url.toString(), String.valueOf(e.getMessage())), e);
        }
        write(() -> session.write(change, new LedgerEdit.Revisit(url, LedgerEdit.Revisit.Need.REREAD_WHEN_DUE)));
    }

    @Override
    public void remove(String url) {
        Url key = Url.of(url);
        LedgerEdit outcome = outcome(key, UrlState.REMOVED, CauseCode.REMOVED, "the host has removed it");
        write(() -> session.write(new IndexChange.Remove(key, Part.DOCUMENT), outcome));
    }

    @Override
    public void putAcl(String url, Acl acl) {
        Url key = Url.of(url);
        ingest.check(key, acl);
        write(() -> session.write(new IndexChange.PutAcl(Source.HOST, key, acl)));
    }

    @Override
    public void removeAcl(String url) {
        write(() -> session.write(new IndexChange.Remove(Url.of(url), Part.HOST_ACL)));
    }

    @Override
    public void putGroup(Principal group, Collection<Principal> members) {
        StoredGroup own = StoredGroup.ofHost(group);
        IndexChange put = new IndexChange.PutGroup(own, Set.copyOf(members));
        write(members.isEmpty() ? () -> session.withdraw(own) : () -> session.write(put));
    }

    /** Removes a URL's text, and keeps it out. */
    public void erase(Url url) {
        ingest.checkLength(url);
        LedgerEdit outcome = outcome(url, UrlState.EXCLUDED, CauseCode.ERASED, UrlEntries.ERASED);
        write(() -> session.write(new IndexChange.Erase(url), outcome));
    }

    /** Undoes {@link #erase}. */
    public void allow(Url url) {
        write(() -> session.write(new IndexChange.Remove(url, Part.ERASURE)));
    }

    @Override
    public synchronized void close() {
        write(session::commit);
        List<String> refused = refusals.stream()
                .map(refusal -> notStored(refusal.subject(), refusal.cause()))
                .toList();
        refusals.clear();
        if (!refused.isEmpty()) {
            throw new IllegalArgumentException(
                    refused.get(0) + (refused.size() > 1 ? " (and " + (refused.size() - 1) + " more)" : ""));
        }
    }

    private LedgerEdit outcome(Url url, UrlState state, CauseCode code, String cause) {
        return new LedgerEdit.Outcome(url, new KnownUrl.PastVisit(clock.instant(), state.name(), cause), code);
    }

    private static String notStored(String subject, String cause) {
        return OneLine.of(subject) + " is not stored: " + cause;
    }

    private synchronized void write(Runnable write) {
        unwrapping(() -> {
            write.run();
            session.sendIfFull();
            return true;
        });
    }
}
