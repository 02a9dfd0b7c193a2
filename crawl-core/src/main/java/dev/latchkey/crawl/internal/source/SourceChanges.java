package dev.latchkey.crawl.internal.source;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.crawl.internal.write.UrlEntries;
import dev.latchkey.crawl.internal.write.WriteSession;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.document.Metadata;
import dev.latchkey.extract.LocalFaultException;
import dev.latchkey.internal.OneLine;
import dev.latchkey.scope.ScopeDecision;
import dev.latchkey.source.Change;
import dev.latchkey.source.Change.Rejected.Restriction;
import dev.latchkey.source.Item;
import dev.latchkey.source.TryLaterException;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** Turns each change of one pass into writes, or else reports it and keeps what it was to replace. */
record SourceChanges(
        Settings settings,
        SourcePolicy policy,
        WriteSession session,
        ItemWriter items,
        EarlierVersions earlier,
        Optional<WaitingContent> waiting,
        CrawlRequests crawl,
        SourceGroups groups,
        SourceProgress progress,
        PassTally tally) {

    /** An item as it would be received now; empty if it would be rejected. This writes nothing. */
    Optional<ItemWriter.Incoming> preview(Item item) {
        try {
            items.ingest().checkLength(item.url());
            return admits(settings.scope().testDocument(item.url()), policy.joinsCrawl())
                    ? Optional.of(items.receive(item, session.entriesOf(item.url())))
                    : Optional.empty();
        } catch (RuntimeException | StackOverflowError e) {
            StorageException.rethrowIfFatal(e);
            return Optional.empty();
        }
    }

    /** Applies or rejects a change. It throws only what kept a body from being read and is no fault of that body. */
    void apply(Change change, Optional<ItemBody> readAhead)
            throws TryLaterException, LoginFailedException, LocalFaultException {
        waiting.ifPresent(WaitingContent::next);
        if (change instanceof Change.Rejected rejected) {
            reject(rejected);
            return;
        }
        attempt(change, () -> applyValid(change, readAhead));
    }

    /** Adds the content of a change that was applied before, if its document still waits for that. */
    void resume(Change change) throws TryLaterException, LoginFailedException, LocalFaultException {
        WaitingContent content = waiting.orElseThrow();
        content.next();
        Optional<ItemWriter.Incoming> resumed =
                change instanceof Item item && item.body().isPresent() ? content.resume(item) : Optional.empty();
        if (resumed.isPresent()) {
            tally.retried();
            attempt(resumed.get().item(), () -> write(resumed.get(), Optional.empty()));
        }
    }

    private void attempt(Change change, Work work) throws TryLaterException, LoginFailedException, LocalFaultException {
        try {
            work.run();
            tally.accepted();
        } catch (TryLaterException | LoginFailedException e) {
            throw e;
        } catch (LocalFaultException e) {
            if (waiting.isPresent()) {
                tally.accepted();
            } else {
                keepEarlierVersion(rejectionOf(change, OneLine.of(e)));
            }
            throw e;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            StorageException.rethrowIfFatal(e);
            reject(rejectionOf(change, OneLine.of(e)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The pass was interrupted");
        }
    }

    private void applyValid(Change change, Optional<ItemBody> readAhead) throws IOException, InterruptedException {
        if (change instanceof Item item) {
            write(items.receive(item, admit(item.url(), policy.joinsCrawl())), readAhead);
        } else if (change instanceof Change.Crawl order) {
            admit(order.item().url(), true);
            crawl.order(order);
        } else if (change instanceof Change.Delete delete) {
            spellingsOf(delete.url()).forEach(entries -> tally.removedIf(crawl.delete(entries)));
            if (policy.joinsCrawl()) {
                session.closeAclsNamedAfter(delete.url());
            }
        } else if (change instanceof Change.PutAcl put) {
            spellingsOf(put.url()).forEach(entries -> session.putAcl(entries, put.acl()));
        } else if (change instanceof Change.DeleteAcl delete) {
            spellingsOf(delete.url()).forEach(crawl::removeAcl);
        } else if (change instanceof Change.CloseAcl close) {
            spellingsOf(close.url()).stream()
                    .filter(entries -> entries.aclOf(session.source()).isPresent())
                    .forEach(entries -> session.putAcl(entries, Acl.nobody()));
        } else if (change instanceof Change.PutGroup put) {
            groups.put(put.group(), put.members());
        }
    }

    private List<UrlEntries> spellingsOf(Url url) {
        return session.spellingsOf(url).stream().map(session::entriesOf).toList();
    }

    /** A rule that excludes a URL is evidence for deleting it. The lack of one that includes it is not. */
    private UrlEntries admit(Url url, boolean mustBeFollowed) {
        items.ingest().checkLength(url);
        UrlEntries entries = session.entriesOf(url);
        ScopeDecision decision = settings.scope().testDocument(url);
        if (excludes(decision) && entries.contentSource().isPresent()) {
            tally.removedIf(crawl.delete(entries));
        }
        if (!admits(decision, mustBeFollowed)) {
            throw new IllegalArgumentException("it " + decision.reason());
        }
        return entries;
    }

    private static boolean admits(ScopeDecision decision, boolean mustBeFollowed) {
        return !excludes(decision)
                && decision.cause() != ScopeDecision.Cause.UNDECIDED
                && (!mustBeFollowed || decision.indexed());
    }

    private static boolean excludes(ScopeDecision decision) {
        return decision.cause() == ScopeDecision.Cause.DO_NOT_CRAWL
                || decision.cause() == ScopeDecision.Cause.EXCLUDE_RULE;
    }

    private void write(ItemWriter.Incoming in, Optional<ItemBody> readAhead) throws IOException, InterruptedException {
        Item item = in.item();
        ItemWriter.Outcome outcome;
        try {
            outcome = items.write(
                    in, readAhead, links -> crawl.follow(policy.joinsCrawl() ? links : Stream.empty(), item.url()));
        } catch (IOException | RuntimeException | StackOverflowError e) {
            StorageException.rethrowIfFatal(e);
            if (policy.hasCheckpoints()) {
                progress.bodyFailed(item.url(), e);
            }
            if (e instanceof LocalFaultException && waiting.isPresent()) {
                waiting.get().defer(in);
            } else {
                earlier.afterFailure(in, e, hasBadAcl(item));
            }
            throw e;
        }
        tally.add(outcome);
        boolean wasNotOpened =
                outcome == ItemWriter.Outcome.UNCHANGED && item.version().isPresent();
        if (policy.hasCheckpoints() && item.body().isPresent() && !wasNotOpened) {
            progress.bodyRead(item.url());
        }
    }

    private void reject(Change.Rejected rejected) {
        keepEarlierVersion(rejected);
        String subject = urlOf(rejected)
                .map(Url::toString)
                .or(() -> rejected.group().map(Principal::toString))
                .orElse("");
        tally.rejected(subject, rejected.cause());
    }

    /** Spares what a change was to replace from the sweep, and closes it if the change was to restrict it. */
    private void keepEarlierVersion(Change.Rejected rejected) {
        rejected.group().ifPresent(groups::keepOrMarkUnknown);
        for (UrlEntries entries : urlOf(rejected).map(this::spellingsOf).orElse(List.of())) {
            entries.all().forEach(session::keep);
            if (rejected.restriction() == Restriction.OWN) {
                earlier.closeUnlessItHas(rejected.access(), entries);
            } else if (rejected.restriction() == Restriction.GIVEN
                    && rejected.access()
                            .filter(access -> isGivenAlready(access, entries))
                            .isEmpty()) {
                session.putAcl(entries, Acl.nobody());
            }
        }
    }

    private boolean isGivenAlready(Access access, UrlEntries entries) {
        return access instanceof Acl acl
                ? session.hasGiven(entries, acl)
                : entries.aclOf(session.source()).isPresent();
    }

    private Optional<Url> urlOf(Change.Rejected rejected) {
        return rejected.url()
                .filter(known -> known.toString().length() <= settings.limits().urlLength());
    }

    private Change.Rejected rejectionOf(Change change, String cause) {
        Optional<Url> url = Optional.empty();
        Restriction restriction = Restriction.NONE;
        Optional<Access> access = Optional.empty();
        if (change instanceof Item item) {
            url = Optional.of(item.url());
            access = hasBadAcl(item) ? Optional.empty() : Optional.of(item.access());
            restriction = access.equals(Optional.of(Access.PUBLIC)) ? Restriction.NONE : Restriction.OWN;
        } else if (change instanceof Change.Crawl order) {
            url = Optional.of(order.item().url());
            restriction = hasBadAcl(order.item()) ? Restriction.GIVEN : Restriction.NONE;
        } else if (change instanceof Change.PutAcl put) {
            url = Optional.of(put.url());
            restriction = Restriction.GIVEN;
        }
        return new Change.Rejected(url, Optional.empty(), restriction, access, cause);
    }

    /** Whether an ACL that an item brings is past reading, or past a limit. */
    private boolean hasBadAcl(Item item) {
        try {
            if (ItemAccess.of(item, item.metadata().orElse(Metadata.empty()), policy, Optional::empty)
                            .access()
                    instanceof Acl acl) {
                items.ingest().check(item.url(), acl);
            }
            return false;
        } catch (IllegalArgumentException e) {
            return true;
        }
    }
}
