package dev.latchkey.crawl.internal.visit;

import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.frontier.SessionIds;
import dev.latchkey.crawl.internal.read.Download;
import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.crawl.internal.read.ExtractionPermits;
import dev.latchkey.crawl.internal.read.Fetchers;
import dev.latchkey.crawl.internal.read.UnreadableException;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;

/**
 * The further requests that one visit makes to its own site, to understand the answer that it got. They use the visit's place
 * under the host load, one after the other, and keep to the scope and to robots.txt.
 */
record FollowUps(
        Settings settings,
        Fetchers fetchers,
        ExtractionPermits permits,
        SessionIds sessionIds,
        Entrances entrances,
        PageRenderer renderer,
        RobotsTxt.Rules robots) {
    private static final int MAX_BYTES = 2_000_000;

    /** What a follow-up brought. */
    sealed interface Answer {}

    /** A page of text. */
    record Page(ExtractedPage page) implements Answer {}

    /** Any other answer. */
    enum NoPage implements Answer {
        /** Content that is no text, or a long one. */
        OTHER_CONTENT,
        /** The server says that there is nothing, sends the crawler elsewhere, or refuses it. */
        NO_CONTENT,
        /** The URL may not be asked for, or the request has failed. */
        UNKNOWN
    }

    boolean mayAsk(Url url) {
        return settings.scope().test(url).crawled() && robots.allows(url);
    }

    /** Fetches a page, by way of any {@link Detour} that its site asks for. */
    FetchResult fetch(FetchRequest request) throws LoginFailedException, InterruptedException {
        return request.url().isWeb() ? new Detour(this, request).fetch() : fetchers.fetch(request);
    }

    Answer read(Url url) throws InterruptedException {
        if (!mayAsk(url)) {
            return NoPage.UNKNOWN;
        }
        try {
            awaitCrawlDelay();
            FetchResult result = fetch(fetchers.requestFor(url));
            if (result instanceof Content content) {
                return extract(url, content);
            }
            return result instanceof FetchResult.TryLater || result instanceof FetchResult.Down
                    ? NoPage.UNKNOWN
                    : NoPage.NO_CONTENT;
        } catch (UnreadableException e) {
            return NoPage.OTHER_CONTENT;
        } catch (IOException e) {
            return NoPage.UNKNOWN;
        }
    }

    void awaitCrawlDelay() throws InterruptedException {
        Thread.sleep(
                Math.min(robots.crawlDelay().toMillis(), settings.longestWait().toMillis()));
    }

    private Answer extract(Url url, Content content) throws IOException, InterruptedException {
        try (InputStream stream = Download.bounded(content.body(), "for a follow-up", MAX_BYTES);
                RawContent body = RawContent.read(url.fileName(), content.contentType(), stream)) {
            // A rendered page makes further requests, which must not wait for what this fetch holds.
            content.body().close();
            return renderer.covers(url, body)
                    ? renderer.readFollowUp(url, content, body, this)
                    : permits.extract(url, body, text -> new Page(new ExtractedPage(url, content, text, settings)));
        }
    }
}
