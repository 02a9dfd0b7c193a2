package dev.latchkey.crawl.internal.visit;

import crawlercommons.sitemaps.SiteMapParser;
import crawlercommons.sitemaps.UnknownFormatException;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.read.Download;
import dev.latchkey.crawl.internal.read.ExtractionPermits;
import dev.latchkey.extract.Extractor;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;

/** Queues the pages and further sitemaps that a sitemap lists. */
record SitemapReader(ExtractionPermits permits, Frontier frontier) {
    /** What the sitemaps protocol allows, after decompression. */
    private static final int MAX_BYTES = 50 * 1024 * 1024;

    /** The parser needs a sitemap whole in memory, so a larger one than this is read while no other text is. */
    private static final int MAX_BYTES_BESIDE_OTHERS = 10_000_000;
    /** The parser reads this much of a text sitemap, and would log each line of it that was withheld. */
    private static final int MAX_TEXT_LINES = 50_000;

    Visit.Done read(Job job, Content content) throws IOException, InterruptedException {
        try (RawContent sent = spool(content.body())) {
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
        try (InputStream stream = sitemap.open()) {
            queue(job.url(), IOUtils.toByteArray(stream, sitemap.size()));
            return Visit.Done.unchanged(job);
        } catch (UnknownFormatException e) {
            return notASitemap(job);
        } finally {
            permits.inProcess().release(needed);
        }
    }

    private static Visit.Done notASitemap(Job job) {
        return Visit.Done.failed(job, CauseCode.UNREADABLE, "it is not a sitemap");
    }

    private static RawContent spool(InputStream stream) throws IOException {
        return RawContent.read("", "", Download.bounded(stream, "for sitemaps", MAX_BYTES));
    }

    private static boolean isGzip(RawContent content) throws IOException {
        try (InputStream bytes = content.open()) {
            return (bytes.read() | bytes.read() << 8) == GZIPInputStream.GZIP_MAGIC;
        }
    }

    private void queue(Url url, byte[] bytes) throws IOException, UnknownFormatException {
        List<String> listed = new ArrayList<>();
        // Not strict about where the listed pages lie: the crawl's own patterns decide that.
        SiteMapParser parser = new SiteMapParser(false, true);
        // The parser's own entries take six times the file's size, and leave out a URL with a space or a bar in it.
        parser.setURLFilter(link -> {
            listed.add(link);
            return listed.size() <= MAX_TEXT_LINES ? link : null;
        });
        boolean ofSitemaps = parser.parseSiteMap(
                        bytes, URI.create(url.origin() + '/').toURL())
                .isIndex();
        frontier.add(
                listed.stream().flatMap(link -> Url.parse(link).stream()),
                ofSitemaps ? Link.Kind.SITEMAP : Link.Kind.PAGE,
                url,
                ofSitemaps ? 0 : 1);
    }
}
