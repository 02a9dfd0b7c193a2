package dev.latchkey.peers.norconex;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.norconex.collector.core.filter.impl.RegexReferenceFilter;
import com.norconex.collector.http.HttpCollector;
import com.norconex.collector.http.HttpCollectorConfig;
import com.norconex.collector.http.crawler.HttpCrawlerConfig;
import com.norconex.collector.http.delay.impl.GenericDelayResolver;
import com.norconex.collector.http.fetch.impl.GenericMetadataFetcher;
import com.norconex.collector.http.url.impl.GenericURLNormalizer;
import com.norconex.collector.http.url.impl.GenericURLNormalizer.Normalization;
import com.norconex.committer.core.ICommitter;
import com.norconex.commons.lang.map.Properties;
import dev.latchkey.peers.Sink;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.lang3.ArrayUtils;

/** Crawls from a start URL into an index folder with Norconex. A second crawl asks with HEAD first, its fastest way. */
public record Driver(Sink sink) implements ICommitter {
    public static void main(String[] args) throws IOException {
        Path state = Path.of(args[1], "crawl-state");
        HttpCrawlerConfig crawler = crawlerOf(args[0]);
        crawler.setWorkDir(state.toFile());
        if (Files.exists(state)) {
            crawler.setMetadataFetcher(new GenericMetadataFetcher());
        }
        HttpCollectorConfig collector = new HttpCollectorConfig();
        collector.setId("benchmark");
        collector.setLogsDir(state.resolve("logs").toString());
        collector.setProgressDir(state.resolve("progress").toString());
        collector.setCrawlerConfigs(crawler);
        try (Sink sink = new Sink(Path.of(args[1]))) {
            crawler.setCommitter(new Driver(sink));
            new HttpCollector(collector).start(false);
        }
    }

    @Override
    public void add(String url, InputStream text, Properties metadata) {
        try {
            sink.put(
                    url,
                    Objects.requireNonNullElse(metadata.getString("dc:title"), ""),
                    new String(text.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void remove(String url, Properties metadata) {
        sink.remove(url);
    }

    @Override
    public void commit() {}

    private static HttpCrawlerConfig crawlerOf(String start) {
        HttpCrawlerConfig crawler = new HttpCrawlerConfig();
        crawler.setId("site");
        crawler.setStartURLs(start);
        crawler.setNumThreads(Runtime.getRuntime().availableProcessors());
        crawler.getURLCrawlScopeStrategy().setStayOnDomain(true);
        crawler.getURLCrawlScopeStrategy().setStayOnPort(true);
        crawler.getURLCrawlScopeStrategy().setStayOnProtocol(true);
        crawler.setReferenceFilters(new RegexReferenceFilter(Sink.scopeOf(start).pattern()));
        crawler.setIgnoreSitemap(true);
        crawler.setIgnoreCanonicalLinks(true);
        // That fetch would follow a redirect out of scope.
        crawler.setIgnoreRobotsTxt(true);
        // Otherwise links with "../" make the crawl endless.
        GenericURLNormalizer normalizer = new GenericURLNormalizer();
        normalizer.setNormalizations(ArrayUtils.add(normalizer.getNormalizations(), Normalization.removeDotSegments));
        crawler.setUrlNormalizer(normalizer);
        GenericDelayResolver delay = new GenericDelayResolver();
        delay.setDefaultDelay(0);
        crawler.setDelayResolver(delay);
        return crawler;
    }
}
