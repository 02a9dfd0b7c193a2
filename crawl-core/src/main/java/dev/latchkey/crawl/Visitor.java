package dev.latchkey.crawl;

import dev.latchkey.crawl.UrlOutcome.Kind;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.document.Metadata;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one attempt at a job, on a worker thread, and acts on the source's answer. */
record Visitor(
        Parts parts,
        PageReader pages,
        Amendments amendments,
        SitemapReader sitemaps,
        Redirects redirects,
        Frontier frontier,
        IndexUpdates index,
        GuardedSites guarded) {
    private static final Logger LOG = LoggerFactory.getLogger(Visitor.class);

    Visit visit(Job job) throws InterruptedException {
        try {
            FetchResult result = parts.fetchers().fetch(requestFor(job));
            if (result instanceof Content content) {
                guarded.learnFrom(job.url(), content);
                return read(job, FedUrls.attach(notesOn(job), content));
            }
            return withoutContent(job, result);
        } catch (LoginFailedException e) {
            return Visit.Done.leavingIndex(job, Kind.FAILED, String.valueOf(e.getMessage()));
        } catch (CrawlException | CancellationException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError e) {
            // A fetcher, the hook or the sink threw. What the page now says of its readers is unknown.
            LOG.debug("Cannot index {}", job.url(), e);
            boolean explained = e instanceof IllegalArgumentException && e.getMessage() != null;
            return index.hide(job, Kind.FAILED, explained ? String.valueOf(e.getMessage()) : e.toString());
        }
    }

    private FetchRequest requestFor(Job job) {
        FetchRequest whole = parts.fetchers().requestFor(job.url());
        FetchRequest request =
                job.copy().flatMap(IndexedCopy::version).map(whole::withVersion).orElse(whole);
        if (!trustsVersion(job)) {
            return request.withoutVersion();
        }
        return guarded.include(job.url()) ? request.ofGuardedSite() : request;
    }

    private boolean trustsVersion(Job job) {
        Settings settings = parts.settings();
        return job.reusableCopy()
                .filter(job.exposure()::isOf)
                .filter(copy -> settings.freshness()
                        .trustsVersion(
                                job.url(),
                                Duration.between(copy.read(), settings.clock().instant())))
                .isPresent();
    }

    private Visit read(Job job, Content content) throws InterruptedException {
        try (InputStream ignored = content.body()) {
            return job.isSitemap()
                    ? sitemaps.read(job, content)
                    : pages.read(job, content).asLast(content.crawlOnce());
        } catch (Download.TooLargeException e) {
            return pages.unreadable(job, content, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            FetchResult.TryLater reason = Fetchers.tryLater(e);
            return new Visit.Postponed(
                    pages.interrupted(job, content, reason.cause()).job(), reason);
        }
    }

    private Visit list(Job job, FetchResult.Folder folder) {
        try (Stream<Url> children = folder.children()) {
            long added =
                    frontier.add(children, Link.Kind.PAGE, job.url(), job.link().depth() + 1);
            return Visit.Done.listed(index.remove(job, Kind.LISTED, "").job(), added);
        } catch (UncheckedIOException e) {
            return new Visit.Postponed(
                    job, new FetchResult.TryLater("its listing was cut short: " + e.getMessage(), Optional.empty()));
        }
    }

    private Visit withoutContent(Job job, FetchResult result) {
        if (result instanceof FetchResult.Folder folder) {
            return list(job, folder);
        }
        if (result instanceof FetchResult.Excluded excluded) {
            return index.remove(job, Kind.EXCLUDED, excluded.cause());
        }
        if (result instanceof FetchResult.Down down) {
            return new Visit.Postponed(job, new FetchResult.TryLater(down.cause(), Optional.empty()), true);
        }
        if (result instanceof FetchResult.Redirect redirect) {
            return redirects.follow(job, redirect);
        }
        if (result instanceof FetchResult.Amended change) {
            return amend(job, FedUrls.attach(notesOn(job), change));
        }
        if (result instanceof FetchResult.Gone gone) {
            // A dead link is a fault, but a file that was once in a listing is not.
            boolean wasListed = job.link().referrer().filter(Url::isFile).isPresent();
            return index.remove(job, wasListed ? Kind.REMOVED : Kind.FAILED, gone.cause());
        }
        if (result instanceof FetchResult.Refused refused) {
            // A share asks for its login as a whole.
            String toCover = job.url().isWeb() ? job.url().folder() : job.url().origin() + '/';
            return index.hide(job, Kind.FAILED, parts.fetchers().explain(job.url(), refused, toCover));
        }
        if (result instanceof FetchResult.TryLater later) {
            return new Visit.Postponed(job, later);
        }
        if (result instanceof FetchResult.Failed failed) {
            return Visit.Done.leavingIndex(job, Kind.FAILED, failed.cause());
        }
        return Visit.Done.leavingIndex(job, Kind.UNCHANGED, "")
                .asLast(notesOn(job).once());
    }

    private Visit amend(Job job, FetchResult.Amended change) {
        RobotsDirectives robots = RobotsDirectives.of(
                change.robots(), Metadata.empty(), parts.settings().userAgent());
        if (!robots.noFollow()) {
            Stream<Url> targets = change.links().stream().flatMap(link -> job.url().resolve(link).stream());
            frontier.add(targets, Link.Kind.PAGE, job.url(), job.link().depth() + 1);
        }
        return amendments.apply(job, change, robots).asLast(change.crawlOnce());
    }

    private Ledger.Notes notesOn(Job job) {
        return new FedUrls(frontier).notesOn(job.url());
    }
}
