package dev.latchkey.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.fetch.Fetcher;
import dev.latchkey.http.HttpFetcher;
import java.util.function.UnaryOperator;

/** A loopback site as the source of a fetcher. Its pages have entity tags. */
final class SiteSource implements FetcherContract.Source {
    private final LoopbackSite site = new LoopbackSite();
    private final UnaryOperator<Fetcher> fault;

    SiteSource(UnaryOperator<Fetcher> fault) {
        this.fault = fault;
    }

    @Override
    public Fetcher fetcher() {
        return fault.apply(HttpFetcher.create());
    }

    @Override
    public String put(String name, String text) {
        String tag = "\"" + text.hashCode() + '"';
        site.handle('/' + name, exchange -> {
            exchange.getResponseHeaders().add("ETag", tag);
            if (tag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"))) {
                exchange.sendResponseHeaders(304, -1);
            } else {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(text.getBytes(UTF_8));
            }
        });
        return site.url('/' + name);
    }

    @Override
    public void delete(String name) {
        site.status('/' + name, 404);
    }

    @Override
    public void breakDown() {
        site.failing(true);
    }

    @Override
    public void close() {
        site.close();
    }
}
