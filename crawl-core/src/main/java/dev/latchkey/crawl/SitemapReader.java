package dev.latchkey.crawl;

import crawlercommons.sitemaps.AbstractSiteMap;
import crawlercommons.sitemaps.SiteMap;
import crawlercommons.sitemaps.SiteMapIndex;
import crawlercommons.sitemaps.SiteMapParser;
import crawlercommons.sitemaps.SiteMapURL;
import crawlercommons.sitemaps.UnknownFormatException;
import dev.latchkey.crawl.UrlOutcome.Kind;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.limits.Limits;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Queues the pages and further sitemaps that a sitemap lists. */
record SitemapReader(Limits limits, Lanes lanes, Frontier frontier) {
    Visit.Done read(Job job, Content content) throws IOException, InterruptedException {
        try (RawContent body = Download.of(job.url(), content, limits)) {
            lanes.inProcess().acquire();
            try {
                queue(job.url(), parse(job.url(), inflate(body)));
                return Visit.Done.leavingIndex(job, Kind.UNCHANGED, "");
            } catch (UnknownFormatException e) {
                return Visit.Done.leavingIndex(job, Kind.FAILED, "it is not a sitemap");
            } finally {
                lanes.inProcess().release();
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

    private static AbstractSiteMap parse(Url url, byte[] bytes) throws IOException, UnknownFormatException {
        // Not strict about where the listed pages lie: the crawl's own patterns decide that.
        SiteMapParser parser = new SiteMapParser(false, true);
        return parser.parseSiteMap(bytes, URI.create(url.origin() + '/').toURL());
    }

    private void queue(Url url, AbstractSiteMap parsed) {
        if (parsed instanceof SiteMapIndex index) {
            frontier.add(urls(index.getSitemaps().stream().map(AbstractSiteMap::getUrl)), Link.Kind.SITEMAP, url);
        } else if (parsed instanceof SiteMap sitemap) {
            frontier.add(urls(sitemap.getSiteMapUrls().stream().map(SiteMapURL::getUrl)), Link.Kind.PAGE, url);
        }
    }

    private static Stream<Url> urls(Stream<URL> listed) {
        return listed.flatMap(url -> Url.parse(url.toString()).stream());
    }
}
