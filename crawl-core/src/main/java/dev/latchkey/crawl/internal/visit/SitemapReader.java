package dev.latchkey.crawl.internal.visit;

import crawlercommons.sitemaps.SiteMapParser;
import crawlercommons.sitemaps.UnknownFormatException;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.read.Download;
import dev.latchkey.crawl.internal.read.ExtractionPermits;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.limits.Limits;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Queues the pages and further sitemaps that a sitemap lists. */
record SitemapReader(Limits limits, ExtractionPermits permits, Frontier frontier) {
    /** The parser reads this much of a text sitemap, and would log each line of it that was withheld. */
    private static final int MAX_TEXT_LINES = 50_000;

    Visit.Done read(Job job, Content content) throws IOException, InterruptedException {
        try (RawContent body = Download.of(job.url(), content, limits)) {
            permits.inProcess().acquire();
            try {
                queue(job.url(), inflate(body));
                return Visit.Done.unchanged(job);
            } catch (UnknownFormatException e) {
                return Visit.Done.failed(job, CauseCode.UNREADABLE, "it is not a sitemap");
            } finally {
                permits.inProcess().release();
            }
        }
    }

    /** The parser could inflate a {@code .gz} file itself, but would do so without a limit. */
    private byte[] inflate(RawContent body) throws IOException, UnknownFormatException {
        byte[] bytes = readWithinLimit(body.open());
        if (isGzip(bytes)) {
            bytes = readWithinLimit(new GZIPInputStream(body.open()));
        }
        if (isGzip(bytes)) {
            throw new UnknownFormatException("compressed twice");
        }
        return bytes;
    }

    private byte[] readWithinLimit(InputStream stream) throws IOException {
        try (stream) {
            return Download.bounded(stream, "textDownloadBytes", limits.textDownloadBytes())
                    .readAllBytes();
        }
    }

    private static boolean isGzip(byte[] bytes) {
        return bytes.length > 1 && ((bytes[0] & 0xff) | (bytes[1] & 0xff) << 8) == GZIPInputStream.GZIP_MAGIC;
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
