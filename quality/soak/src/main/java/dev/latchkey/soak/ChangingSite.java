package dev.latchkey.soak;

import com.sun.net.httpserver.HttpExchange;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** A site on loopback whose pages are edited, deleted, restored and restricted at random. */
final class ChangingSite implements AutoCloseable {
    static final int PAGES = 600;

    private static final int LINKS_PER_PAGE = 5;
    private static final int KINDS = 8;

    private final AtomicIntegerArray versions = new AtomicIntegerArray(PAGES);
    private volatile Runnable onRequest = () -> {};
    private final TestSite server = TestSite.start().otherwise(this::serve);

    String url(int page) {
        return server.url("/page/" + page);
    }

    void onRequest(Runnable action) {
        onRequest = action;
    }

    /** Changes about a third of the pages, but never the first. */
    void change(Random random) {
        server.forgetRequests();
        random.ints(PAGES / 3, 1, PAGES).forEach(page -> versions.addAndGet(page, 1 + random.nextInt(KINDS)));
    }

    @Override
    public void close() {
        server.close();
    }

    private void serve(HttpExchange exchange) throws IOException {
        onRequest.run();
        int page = Integer.parseInt(exchange.getRequestURI().getPath().substring("/page/".length()));
        int version = versions.get(page);
        String tag = "\"" + version + '"';
        boolean unchanged = tag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"));
        int status = switch (version % KINDS) {
            case 1 -> 404;
            case 2 -> 403;
            default -> unchanged ? 304 : 200;
        };
        TestSite.reply(exchange, status, status == 200 ? html(page, version) : "", "ETag: " + tag);
    }

    private static String html(int page, int version) {
        StringBuilder html = new StringBuilder("<p>Page " + page + ", version " + version);
        if (version % KINDS == 3) {
            html.append("<meta name=google:aclusers content=ann>");
        }
        for (int link = 1; link <= LINKS_PER_PAGE; link++) {
            html.append("<a href=")
                    .append((page * LINKS_PER_PAGE + link + version) % PAGES)
                    .append("></a>");
        }
        return html.toString();
    }
}
