package dev.latchkey.crawl.internal.visit;

import crawlercommons.sitemaps.UnknownFormatException;
import dev.latchkey.crawl.internal.DateFinder;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.read.Download;
import dev.latchkey.crawl.internal.read.ExtractionPermits;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.extract.Extractor;
import dev.latchkey.extract.RawContent;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import dev.latchkey.url.internal.SitemapNames;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;

/** Queues the pages and further sitemaps that a sitemap lists. */
record SitemapReader(ExtractionPermits permits, Frontier frontier, PageWriter pages, InstantSource clock) {
    /** What the sitemaps protocol allows, after decompression. */
    private static final int MAX_BYTES = 50 * 1024 * 1024;

    /** The parser needs a sitemap whole in memory, so a larger one than this is read while no other text is. */
    private static final int MAX_BYTES_BESIDE_OTHERS = 10_000_000;

    private static final Duration JUST_NOW = Duration.ofMinutes(5);
    private static final int TOO_MANY_TO_EDIT_AT_ONCE = 10;

    /** Reads a body if it is a sitemap, or has to be one. If not, the result is empty and the body is still at its start. */
    Optional<Visit.Done> tryToRead(Job job, BufferedInputStream body) throws IOException, InterruptedException {
        if (job.link().kind() == Link.Kind.SITEMAP || (mayBeOne(job) && startsLikeOne(job.url(), body))) {
            return Optional.of(read(job, body));
        }
        return job.isGuess() ? Optional.of(Visit.Done.noSitemap(job)) : Optional.empty();
    }

    private static boolean mayBeOne(Job job) {
        return job.url().isWeb() && (job.link().depth() == 0 || SitemapNames.matches(job.url()));
    }

    private static boolean startsLikeOne(Url url, BufferedInputStream body) throws IOException {
        // Even text that does not shrink yields a whole head from twice as many packed bytes.
        int length = 2 * Sitemap.HEAD_BYTES;
        body.mark(length);
        byte[] head = body.readNBytes(length);
        body.reset();
        if (!isGzip(head)) {
            return Sitemap.typeOf(url, head).isPresent();
        }
        try (InputStream unpacked = new GZIPInputStream(new ByteArrayInputStream(head))) {
            return Sitemap.typeOf(url, unpacked.readNBytes(Sitemap.HEAD_BYTES)).isPresent();
        } catch (ZipException | EOFException e) {
            return false;
        }
    }

    private Visit.Done read(Job job, InputStream body) throws IOException, InterruptedException {
        try (RawContent sent = spool(body)) {
            if (!isGzip(sent)) {
                return read(job, sent);
            }
            // The parser could inflate a .gz file itself, but would do so without a limit.
            try (InputStream packed = sent.open();
                    InputStream unpacked = new GZIPInputStream(packed);
                    RawContent inflated = spool(unpacked)) {
                return isGzip(inflated) ? notASitemap(job) : read(job, inflated);
            }
        }
    }

    private Visit.Done read(Job job, RawContent sitemap) throws IOException, InterruptedException {
        int needed = sitemap.size() > MAX_BYTES_BESIDE_OTHERS ? Extractor.parallelism() : 1;
        permits.inProcess().acquire(needed);
        long added;
        try (InputStream stream = sitemap.open()) {
            added = queue(job, Sitemap.parse(job.url(), IOUtils.toByteArray(stream, sitemap.size())));
        } catch (UnknownFormatException e) {
            return notASitemap(job);
        } finally {
            permits.inProcess().release(needed);
        }
        return job.isSitemap()
                ? Visit.Done.unchanged(job)
                : Visit.Done.listed(
                        pages.remove(job, UrlState.LISTED, Cause.NONE).job(), added);
    }

    private Visit.Done notASitemap(Job job) {
        return pages.hide(job, UrlState.FAILED, new Cause(CauseCode.UNREADABLE, "it is not a sitemap"));
    }

    private static RawContent spool(InputStream stream) throws IOException {
        return RawContent.read("", "", Download.bounded(stream, "for sitemaps", MAX_BYTES));
    }

    private static boolean isGzip(RawContent content) throws IOException {
        try (InputStream bytes = content.open()) {
            return isGzip(bytes.readNBytes(2));
        }
    }

    private static boolean isGzip(byte[] head) {
        return head.length > 1 && ((head[0] & 0xFF) | (head[1] & 0xFF) << 8) == GZIPInputStream.GZIP_MAGIC;
    }

    private long queue(Job job, Sitemap sitemap) {
        int depth = job.link().depth();
        if (sitemap.isIndex()) {
            return frontier.add(
                    sitemap.locations().stream().flatMap(sitemap::resolve), Link.Kind.SITEMAP, job.url(), depth);
        }
        Instant now = clock.instant();
        boolean hasRealDates = !areAllJustNow(sitemap.dates().values(), now);
        return frontier.addListed(sitemap.locations().stream().flatMap(location -> {
            Optional<Instant> date = Optional.ofNullable(sitemap.dates().get(location))
                    .filter(stated -> hasRealDates && DateFinder.isPlausible(stated, now));
            return sitemap.resolve(location)
                    .map(page -> new Link(page, Link.Kind.PAGE, Optional.of(job.url()), List.of(), depth + 1, date));
        }));
    }

    /** Some sites give every page the time of the request, which would have them all read again each hour. */
    private static boolean areAllJustNow(Collection<Instant> dates, Instant now) {
        return dates.size() >= TOO_MANY_TO_EDIT_AT_ONCE && dates.stream().allMatch(now.minus(JUST_NOW)::isBefore);
    }
}
