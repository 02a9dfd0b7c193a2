package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Lists the committed documents that match a clause and whose URLs pass a test. It may be asked often: while the {@link Epoch} stays
 * the same, their number costs one small read, and so does a listing that is empty. Thread-safe.
 */
final class UrlListing {
    private record Count(Version epoch, long documents) {}

    private final Epoch epoch;
    private final Views views;
    private final Clause documents;
    private final Predicate<String> test;
    private volatile Optional<Count> lastCount = Optional.empty();

    UrlListing(Epoch epoch, Views views, Clause documents, Predicate<String> test) {
        this.epoch = epoch;
        this.views = views;
        this.documents = documents;
        this.test = test;
    }

    long size() throws IOException {
        Version now = epoch.read();
        Optional<Count> known = lastCount.filter(count -> count.epoch().equals(now));
        return known.isPresent() ? known.get().documents() : visit(now, url -> true);
    }

    List<Url> first(int limit, Set<Url> except) throws IOException {
        Version now = epoch.read();
        List<Url> urls = new ArrayList<>();
        if (limit > 0 && !lastCount.equals(Optional.of(new Count(now, 0)))) {
            visit(now, url -> {
                if (!except.contains(url)) {
                    urls.add(url);
                }
                return urls.size() < limit;
            });
        }
        return urls;
    }

    /** Goes on while the visitor returns true, and returns how many it was given. If that was all, the number is remembered. */
    private long visit(Version now, Predicate<Url> visitor) throws IOException {
        View view = views.acquire();
        try {
            Cursor cursor = Cursor.byUrl(view.records(), documents, Match.FETCH);
            long visited = 0;
            for (Optional<JsonNode> hit = cursor.next(); hit.isPresent(); hit = cursor.next()) {
                String url = Cursor.urlOf(hit.get());
                if (test.test(url)) {
                    visited++;
                    if (!visitor.test(Url.of(url))) {
                        return visited;
                    }
                }
            }
            lastCount = Optional.of(new Count(now, visited));
            return visited;
        } finally {
            view.release();
        }
    }
}
