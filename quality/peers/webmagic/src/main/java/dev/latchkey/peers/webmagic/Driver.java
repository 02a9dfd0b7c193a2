package dev.latchkey.peers.webmagic;

import dev.latchkey.peers.Sink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.client.methods.HttpRequestBase;
import org.jsoup.nodes.Document;
import us.codecraft.webmagic.Page;
import us.codecraft.webmagic.Request;
import us.codecraft.webmagic.Site;
import us.codecraft.webmagic.Spider;
import us.codecraft.webmagic.downloader.HttpClientDownloader;
import us.codecraft.webmagic.downloader.HttpClientRequestContext;
import us.codecraft.webmagic.downloader.HttpUriRequestConverter;
import us.codecraft.webmagic.processor.PageProcessor;
import us.codecraft.webmagic.proxy.Proxy;

/**
 * Crawls from a start URL into each of some index folders in turn, and prints the seconds of each crawl.
 * WebMagic has a thread to a core, no pauses, and its queue in memory.
 */
public record Driver(Pattern scope, Sink sink, Site site) implements PageProcessor {
    public static void main(String[] args) throws IOException {
        for (int folder = 1; folder < args.length; folder++) {
            long began = System.nanoTime();
            crawl(args[0], Path.of(args[folder]));
            System.out.println((System.nanoTime() - began) / 1e9);
        }
    }

    private static void crawl(String start, Path index) throws IOException {
        HttpClientDownloader downloader = new HttpClientDownloader();
        downloader.setHttpUriRequestConverter(new NoRedirects());
        Site site = Site.me().setSleepTime(0).setDefaultCharset("UTF-8").setTimeOut(30_000);
        try (Sink sink = new Sink(index)) {
            Spider.create(new Driver(Sink.scopeOf(start), sink, site))
                    .setDownloader(downloader)
                    // By default it prints each page, and waits up to 30 seconds after the last.
                    .addPipeline((items, task) -> {})
                    .setEmptySleepTime(20)
                    .addUrl(start)
                    .thread(Runtime.getRuntime().availableProcessors())
                    .run();
        }
    }

    @Override
    public void process(Page page) {
        Document html = page.getHtml().getDocument();
        sink.put(page.getRequest().getUrl(), html.title(), html.body().text());
        page.addTargetRequests(page.getHtml().links().all().stream()
                .map(url -> url.indexOf('#') < 0 ? url : url.substring(0, url.indexOf('#')))
                .distinct()
                .filter(scope.asMatchPredicate())
                .toList());
    }

    @Override
    public Site getSite() {
        return site;
    }

    /** It would follow a redirect to any host, and has no setting against that. */
    private static final class NoRedirects extends HttpUriRequestConverter {
        @Override
        public HttpClientRequestContext convert(Request request, Site site, Proxy proxy) {
            HttpClientRequestContext context = super.convert(request, site, proxy);
            HttpRequestBase get = (HttpRequestBase) context.getHttpUriRequest();
            get.setConfig(RequestConfig.copy(get.getConfig())
                    .setRedirectsEnabled(false)
                    .build());
            return context;
        }
    }
}
