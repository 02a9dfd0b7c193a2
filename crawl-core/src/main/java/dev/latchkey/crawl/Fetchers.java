package dev.latchkey.crawl;

import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The crawler's fetchers, by scheme. */
record Fetchers(Map<String, Fetcher> byScheme, UserAgent userAgent) {
    boolean reads(Url url) {
        return byScheme.containsKey(url.scheme());
    }

    FetchResult fetch(Url url, Optional<String> version) {
        try {
            Fetcher fetcher = Objects.requireNonNull(byScheme.get(url.scheme()));
            return fetcher.fetch(new FetchRequest(url, userAgent.header(), version));
        } catch (IOException e) {
            return tryLater(e);
        }
    }

    void close() {
        byScheme.values().stream().distinct().forEach(Fetcher::close);
    }

    static FetchResult.TryLater tryLater(IOException failure) {
        return new FetchResult.TryLater(
                Objects.requireNonNullElse(failure.getMessage(), failure.toString()), Optional.empty());
    }
}
