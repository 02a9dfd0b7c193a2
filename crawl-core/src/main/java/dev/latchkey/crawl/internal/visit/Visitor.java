package dev.latchkey.crawl.internal.visit;

import dev.latchkey.crawl.internal.DateFinder;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.frontier.GuardedSites;
import dev.latchkey.crawl.internal.read.ExtractionPermits;
import dev.latchkey.crawl.internal.read.Fetchers;
import dev.latchkey.crawl.internal.read.MetadataAcl;
import dev.latchkey.crawl.internal.read.RobotsDirectives;
import dev.latchkey.crawl.internal.read.UnreadableException;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.document.Metadata;
import dev.latchkey.extract.LocalFaultException;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.index.Notes;
import dev.latchkey.internal.OneLine;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import dev.latchkey.url.internal.SitemapNames;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one attempt at a job, on a worker thread, and acts on the source's answer. */
public final class Visitor {
    private static final Logger LOG = LoggerFactory.getLogger(Visitor.class);

    private final Settings settings;
    private final Fetchers fetchers;
    private final ExtractionPermits permits;
    private final Frontier frontier;
    private final PageWriter pages;
    private final GuardedSites guarded;
    private final Entrances entrances;
    private final Redirects redirects;
    private final Amendments amendments;
    private final PageReader reader;
    private final SitemapReader sitemaps;

    public Visitor(
            Settings settings, Fetchers fetchers, ExtractionPermits permits, Frontier frontier, PageWriter pages) {
        this.settings = settings;
        this.fetchers = fetchers;
        this.permits = permits;
        this.frontier = frontier;
        this.pages = pages;
        this.guarded = new GuardedSites(frontier);
        this.entrances = new Entrances(settings.scope().startUrls());
        this.redirects = new Redirects(frontier, pages, settings.limits());
        this.amendments = new Amendments(settings, pages);
        this.reader = new PageReader(
                settings,
                permits,
                new LinkFollower(settings, frontier),
                new StandIns(settings, frontier, pages),
                redirects,
                amendments,
                pages);
        this.sitemaps = new SitemapReader(permits, frontier, pages, settings.clock());
    }

    /** Takes over what an earlier crawl or another process has learnt of a site. */
    public void recall(String site) {
        guarded.recall(site);
        frontier.adaptors().refresh();
    }

    /** Reads the robots.txt of a page's site. */
    public RobotsTxt readRobots(Url page) {
        return new RobotsReader(fetchers, settings.scope(), frontier).read(page);
    }

    public Visit visit(Job job, RobotsTxt.Rules robots) throws InterruptedException {
        FollowUps followUps = new FollowUps(
                settings,
                fetchers,
                permits,
                frontier.sessionIds(),
                entrances,
                new PageRenderer(settings, pages),
                robots);
        try {
            FetchResult result = followUps.fetch(requestFor(job));
            if (job.isGuess() && showsNoSitemap(result)) {
                return Visit.Done.noSitemap(job);
            }
            Visit visit =
                    result instanceof Content content ? read(job, content, followUps) : withoutContent(job, result);
            return visit instanceof Visit.Done done && done.state() == UrlState.UNCHANGED && wasTruncated(job)
                    ? done.noting(Cause.TRUNCATED)
                    : visit;
        } catch (LoginFailedException e) {
            return Visit.Done.failed(job, CauseCode.ACCESS_DENIED, String.valueOf(e.getMessage()));
        } catch (RuntimeException | StackOverflowError e) {
            StorageException.rethrowIfFatal(e);
            // A fetcher, the hook or the sink threw. What the page now says of its readers is unknown.
            LOG.debug("Cannot index {}", job.url(), e);
            return pages.hide(job, UrlState.FAILED, new Cause(CauseCode.OTHER, OneLine.of(e)));
        }
    }

    /** A guess is not worth a second attempt, but a server that asks for a pause gets it. */
    private static boolean showsNoSitemap(FetchResult result) {
        if (result instanceof FetchResult.Redirect redirect) {
            return !SitemapNames.hasWord(redirect.target());
        }
        return result instanceof FetchResult.TryLater later ? later.pause().isEmpty() : !(result instanceof Content);
    }

    /** The last visit's cause tells, unless that visit had another to give. */
    private boolean wasTruncated(Job job) {
        CauseCode last = job.known().causeCode();
        return last == CauseCode.TRUNCATED
                || (last != CauseCode.NONE
                        && pages.stored(job.url())
                                .filter(stored -> stored.indexed().truncated())
                                .isPresent());
    }

    private FetchRequest requestFor(Job job) {
        FetchRequest whole = fetchers.requestFor(job.url());
        FetchRequest request =
                job.copy().flatMap(IndexedCopy::version).map(whole::withVersion).orElse(whole);
        if (!trustsVersion(job)) {
            return request.withoutVersion();
        }
        return guarded.include(job.url()) ? request.ofGuardedSite() : request;
    }

    private boolean trustsVersion(Job job) {
        return !job.hasNewOverride()
                && job.reusableCopy()
                        .map(copy ->
                                Duration.between(copy.read(), settings.clock().instant()))
                        .filter(age -> settings.freshness().trustsVersion(job.url(), age))
                        .isPresent();
    }

    private Visit read(Job job, Content content, FollowUps followUps) throws InterruptedException {
        try (BufferedInputStream body = new BufferedInputStream(content.body())) {
            guarded.learnFrom(job.url(), content);
            frontier.adaptors().learnFrom(job.url(), content);
            Notes order = orderFor(job);
            Optional<Visit.Done> sitemap = sitemaps.tryToRead(job, body);
            if (sitemap.isPresent()) {
                return sitemap.get();
            }
            Optional<String> pastCap = job.wasNotFound() ? frontier.pastCap(job.url()) : Optional.empty();
            return pastCap.isPresent()
                    ? pages.remove(job, UrlState.EXCLUDED, new Cause(CauseCode.OUT_OF_SCOPE, pastCap.get()))
                            .asLast(true)
                    : reader.read(Fetched.of(job, attach(job, order, content, body), order), followUps);
        } catch (UnreadableException e) {
            // Only a sitemap gets here. A page is found by its name.
            return Visit.Done.failed(job, CauseCode.UNREADABLE, OneLine.of(e));
        } catch (LocalFaultException e) {
            // The site is not at fault, so it is neither asked again at once nor slowed down.
            return interrupted(job, content, new Cause(CauseCode.LOCAL_FAULT, OneLine.of(e)));
        } catch (IOException e) {
            FetchResult.TryLater reason = Fetchers.tryLater(e);
            Cause cause = new Cause(CauseCode.UNAVAILABLE, reason.cause());
            return new Visit.Postponed(interrupted(job, content, cause).job(), reason);
        }
    }

    private Visit.Done interrupted(Job job, Content content, Cause cause) {
        return reader.interrupted(Fetched.of(job, content, orderFor(job)), cause);
    }

    private Visit list(Job job, FetchResult.Folder folder) {
        try (Stream<Url> children = folder.children()) {
            long added =
                    frontier.add(children, Link.Kind.PAGE, job.url(), job.link().depth() + 1);
            return Visit.Done.listed(
                    pages.remove(job, UrlState.LISTED, Cause.NONE).job(), added);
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
            return pages.remove(job, UrlState.EXCLUDED, new Cause(CauseCode.OUT_OF_SCOPE, excluded.cause()));
        }
        if (result instanceof FetchResult.Down down) {
            return new Visit.Postponed(job, new FetchResult.TryLater(down.cause(), Optional.empty()), true);
        }
        if (result instanceof FetchResult.Redirect redirect) {
            return redirects.follow(job, redirect);
        }
        if (result instanceof FetchResult.Amended change) {
            return amend(job, attach(orderFor(job), change));
        }
        if (result instanceof FetchResult.Gone gone) {
            // A dead link is a fault, but a file that was once in a listing is not.
            boolean wasListed = job.link().referrer().filter(Url::isFile).isPresent();
            return pages.remove(
                    job, wasListed ? UrlState.REMOVED : UrlState.FAILED, new Cause(CauseCode.NOT_FOUND, gone.cause()));
        }
        if (result instanceof FetchResult.Refused refused) {
            // A share asks for its login as a whole.
            String toCover = job.url().isWeb() ? job.url().folder() : job.url().origin() + '/';
            String cause = fetchers.explain(job.url(), refused, toCover);
            return pages.hide(job, UrlState.FAILED, new Cause(CauseCode.ACCESS_DENIED, cause));
        }
        if (result instanceof FetchResult.TryLater later) {
            return new Visit.Postponed(job, later);
        }
        if (result instanceof FetchResult.Failed failed) {
            return Visit.Done.failed(job, CauseCode.OTHER, failed.cause());
        }
        return Visit.Done.unchanged(job).asLast(orderFor(job).crawlOnce());
    }

    private Visit amend(Job job, FetchResult.Amended change) {
        RobotsDirectives robots = RobotsDirectives.of(change.robots(), Metadata.empty(), settings.userAgent());
        if (!robots.noFollow()) {
            Stream<Url> targets = change.links().stream().flatMap(link -> job.url().resolve(link).stream());
            frontier.add(targets, Link.Kind.PAGE, job.url(), job.link().depth() + 1);
        }
        return amendments.apply(job, change, robots).asLast(change.crawlOnce());
    }

    private Notes orderFor(Job job) {
        return pages.entriesOf(job.url()).crawlOrder();
    }

    /** The content, with what sources and sitemaps have said of it. */
    private Content attach(Job job, Notes order, Content content, InputStream body) {
        return new Content(
                body,
                content.access(),
                content.ancestors(),
                content.contentType(),
                content.fileName(),
                content.language(),
                content.canonicalUrl(),
                content.length(),
                content.version(),
                content.sameBytes(),
                DateFinder.ofSource(job.link(), content, settings.dateRules()),
                order.equals(Notes.NONE) ? content.metadata() : attach(order, content.metadata()),
                content.robots(),
                content.links(),
                order.displayUrl().or(content::displayUrl),
                order.crawlOnce() || content.crawlOnce(),
                content.linkTexts(),
                content.fromAdaptor());
    }

    private static FetchResult.Amended attach(Notes order, FetchResult.Amended change) {
        return new FetchResult.Amended(
                change.access(),
                attach(order, change.metadata()),
                change.robots(),
                change.links(),
                order.displayUrl().or(change::displayUrl),
                order.crawlOnce() || change.crawlOnce());
    }

    /** An ACL in an order's metadata is the author's, and must not pass for one that the server states. */
    private static Metadata attach(Notes order, Metadata metadata) {
        return metadata.toBuilder().addAll(MetadataAcl.strip(order.metadata())).build();
    }
}
