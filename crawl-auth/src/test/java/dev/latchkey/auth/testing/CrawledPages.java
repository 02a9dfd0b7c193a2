package dev.latchkey.auth.testing;

import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSink;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps the pages that a crawl got past its login. */
public final class CrawledPages implements IndexSink {
    private final Map<Url, Document> pages = new ConcurrentHashMap<>();

    @Override
    public void put(Document document) {
        pages.put(document.url(), document);
    }

    @Override
    public void hide(Url url) {
        pages.computeIfPresent(
                url, (key, page) -> page.toBuilder().access(Acl.nobody()).build());
    }

    @Override
    public void remove(Url url) {
        pages.remove(url);
    }

    @Override
    public void commit() {}

    public Document get(String url) {
        return pages.get(Url.of(url));
    }

    /** The pages' URLs, from the slash after the host. */
    public List<String> paths() {
        return pages.keySet().stream()
                .map(url -> url.toString().substring(url.origin().length()))
                .toList();
    }
}
