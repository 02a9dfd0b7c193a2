package dev.latchkey.crawl.internal.visit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.read.CommonReaders;
import dev.latchkey.crawl.internal.read.Download;
import dev.latchkey.crawl.internal.read.Fetchers;
import dev.latchkey.crawl.internal.read.MetadataAcl;
import dev.latchkey.crawl.internal.read.UnreadableException;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.extract.Extraction;
import dev.latchkey.extract.LocalFaultException;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.render.RenderException;
import dev.latchkey.render.Resources;
import dev.latchkey.state.AccessOverride;
import dev.latchkey.state.CauseCode;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Answers the requests of one page that is rendered, as follow-ups of its visit, and remembers what came of them. */
final class PageResources implements Resources {
    private static final int REMARKS_SHOWN = 3;
    private static final int HEAD_BYTES = 256;
    private static final Pattern WHOLE_PAGE = Pattern.compile("(?i)<!doctype html|<html");
    private static final int BAD_REQUEST = 400;
    private static final int UNAUTHORIZED = 401;
    private static final int FORBIDDEN = 403;
    private static final int NOT_FOUND = 404;

    /** A resource that its server has not given, and would not give on another try. */
    record Miss(Url url, CauseCode code, String cause) {}

    private final ResourceRules rules;
    private final FollowUps followUps;
    private final Settings settings;
    private final List<Miss> misses = new ArrayList<>();
    private final List<String> remarks = new ArrayList<>();
    private Access restriction = Access.PUBLIC;
    private boolean anyMerelySecure;
    private Duration waited = Duration.ZERO;
    private Optional<FetchResult.TryLater> tryLater = Optional.empty();

    PageResources(Url page, FollowUps followUps, PageWriter pages) {
        this.rules = new ResourceRules(page, followUps, pages);
        this.followUps = followUps;
        this.settings = followUps.settings();
    }

    @Override
    public Response request(String method, Url url, long maxBytes) throws RenderException, InterruptedException {
        Optional<String> objection = rules.objectionTo(method, url);
        if (objection.isPresent()) {
            remarks.add(nameOf(url) + ", which " + objection.get());
            return new Blocked();
        }
        if (waited.compareTo(settings.longestWait()) > 0) {
            throw new RenderException("its requests take longer than the setting longestWait");
        }
        Instant start = settings.clock().instant();
        try {
            followUps.awaitCrawlDelay();
            Fetchers fetchers = followUps.fetchers();
            return responseTo(url, fetchers.fetch(fetchers.requestFor(url)), maxBytes);
        } catch (LoginFailedException | LocalFaultException | UnreadableException e) {
            throw new RenderException(nameOf(url) + " cannot be read: " + e.getMessage());
        } catch (IOException e) {
            throw postponed(url, Fetchers.tryLater(e));
        } finally {
            waited = waited.plus(Duration.between(start, settings.clock().instant()));
        }
    }

    /** Why the rendering has failed, if another try may succeed. */
    Optional<FetchResult.TryLater> tryLater() {
        return tryLater;
    }

    List<Miss> misses() {
        return misses;
    }

    /** What the page had to do without. */
    Optional<Cause> remark() {
        List<String> all = remarks.stream().distinct().toList();
        String shown = all.stream().limit(REMARKS_SHOWN).collect(Collectors.joining("; without "));
        String more = all.size() > REMARKS_SHOWN ? "; and without " + (all.size() - REMARKS_SHOWN) + " more" : "";
        return all.isEmpty()
                ? Optional.empty()
                : Optional.of(new Cause(CauseCode.NONE, "it was rendered without " + shown + more));
    }

    /**
     * Who may read a page together with all that it has loaded. "Secure" names no readers, so no ACL of another URL can stand for it.
     *
     * @param own who may read the page by itself
     * @param byServer what the page's server says of that
     */
    Access restrict(Access own, Access byServer) {
        boolean isUnknown = (anyMerelySecure && byServer.equals(Access.PUBLIC))
                || (restriction instanceof Acl && own.equals(Access.SECURE));
        return isUnknown ? Acl.nobody() : CommonReaders.of(own, restriction);
    }

    private Response responseTo(Url url, FetchResult result, long maxBytes)
            throws IOException, RenderException, InterruptedException {
        if (result instanceof Content content) {
            return read(url, content, maxBytes);
        }
        if (result instanceof FetchResult.Redirect redirect) {
            // As for a page, a redirect out of the crawl may lead to a login.
            if (rules.objectionTo("GET", redirect.target()).isPresent()) {
                miss(url, CauseCode.ACCESS_DENIED, "it redirects to " + nameOf(redirect.target()));
                return new Blocked();
            }
            return new Redirect(redirect.target());
        }
        if (result instanceof FetchResult.TryLater later) {
            throw postponed(url, later);
        }
        if (result instanceof FetchResult.Down down) {
            throw postponed(url, new FetchResult.TryLater(down.cause(), Optional.empty()));
        }
        if (result instanceof FetchResult.Refused refused) {
            miss(url, CauseCode.ACCESS_DENIED, refused.cause());
            return new Status(refused.loginRequired() ? UNAUTHORIZED : FORBIDDEN);
        }
        if (result instanceof FetchResult.Gone gone) {
            miss(url, CauseCode.NOT_FOUND, gone.cause());
            return new Status(NOT_FOUND);
        }
        miss(url, CauseCode.OTHER, result instanceof FetchResult.Failed failed ? failed.cause() : "it has no content");
        return new Status(BAD_REQUEST);
    }

    private Response read(Url url, Content content, long maxBytes) throws IOException, InterruptedException {
        RawContent body;
        try (InputStream stream = Download.bounded(content.body(), "maxBytes, which leaves a rest", maxBytes)) {
            body = RawContent.read(url.fileName(), content.contentType(), stream);
        }
        try {
            noteAccess(url, content, body);
            if (isWholePage(body)) {
                // Servers send their shell or a notice in the place of a file or of data, with HTTP 200.
                misses.add(new Miss(url, CauseCode.OTHER, nameOf(url) + ", as the server answered with a web page"));
            }
            return new Body(body);
        } catch (IOException | InterruptedException | RuntimeException e) {
            body.close();
            throw e;
        }
    }

    /** A credential that makes the resource secure is the page's too, so only what the resource itself says is noted. */
    private void noteAccess(Url url, Content content, RawContent body) throws IOException, InterruptedException {
        Access access = MetadataAcl.accessOf(AccessOverride.NONE, content.access(), content.metadata());
        if (body.isHtml()) {
            access = MetadataAcl.accessOf(
                    AccessOverride.NONE, access, followUps.permits().extract(url, body, Extraction::metadata));
        }
        anyMerelySecure |= access.equals(Access.SECURE);
        restriction = CommonReaders.of(restriction, access);
    }

    private static boolean isWholePage(RawContent body) throws IOException {
        try (InputStream markup = body.open()) {
            return body.isHtml()
                    && WHOLE_PAGE
                            .matcher(new String(markup.readNBytes(HEAD_BYTES), ISO_8859_1))
                            .find();
        }
    }

    private void miss(Url url, CauseCode code, String cause) {
        Miss miss = new Miss(url, code, nameOf(url) + ", as " + cause);
        misses.add(miss);
        remarks.add(miss.cause());
    }

    private RenderException postponed(Url url, FetchResult.TryLater reason) {
        String cause = nameOf(url) + " cannot be read: " + reason.cause();
        tryLater = Optional.of(new FetchResult.TryLater("it cannot be rendered: " + cause, reason.pause()));
        return new RenderException(cause);
    }

    /** Without the query, where a script may have put a token. */
    private static String nameOf(Url url) {
        return url.origin() + url.path();
    }
}
