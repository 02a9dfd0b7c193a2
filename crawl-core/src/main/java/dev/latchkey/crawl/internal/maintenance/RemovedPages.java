package dev.latchkey.crawl.internal.maintenance;

import dev.latchkey.crawl.internal.Gate;
import dev.latchkey.index.Part;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the crawled pages that the host removed from an index of format 1. The state was not told of that, and would take them for
 * unchanged for ever. Both list their URLs in the same order, so they are compared a range at a time.
 */
record RemovedPages(SearchIndex index, CrawlState state, Gate gate) {
    private static final int PAGES_PER_RANGE = 2_000;

    /** Has each of them indexed anew at its next visit. */
    void run() {
        Optional<String> reached = Optional.of("");
        while (reached.isPresent()) {
            String after = reached.get();
            reached = gate.call(() -> checkRangeAfter(after));
        }
    }

    /** Returns the range's last URL, or nothing if no page is left. */
    private Optional<String> checkRangeAfter(String after) throws IOException {
        List<KnownUrl> pages = state.list("", Optional.empty(), after, PAGES_PER_RANGE);
        if (pages.isEmpty()) {
            return Optional.empty();
        }
        String last = pages.get(pages.size() - 1).link().url().toString();
        Set<Url> missing = pages.stream()
                .filter(page -> page.copy().isPresent())
                .map(page -> page.link().url())
                .collect(Collectors.toCollection(HashSet::new));
        removeIndexed(missing, after, last);
        List<LedgerEdit> rereads = missing.stream()
                .<LedgerEdit>map(url -> new LedgerEdit.Revisit(url, LedgerEdit.Revisit.Need.REREAD_WHEN_DUE))
                .toList();
        state.ledger().claim(Optional.empty(), rereads);
        return Optional.of(last);
    }

    private void removeIndexed(Set<Url> urls, String after, String last) throws IOException {
        String reached = after;
        while (reached.compareTo(last) < 0) {
            List<Map.Entry<Url, UrlRecord>> records = RecordPages.after(reached, index, RecordFilter.Fixed.ALL);
            if (records.isEmpty()) {
                return;
            }
            records.stream()
                    .filter(record -> record.getValue().slot(Part.DOCUMENT).isPresent())
                    .forEach(record -> urls.remove(record.getKey()));
            reached = records.get(records.size() - 1).getKey().toString();
        }
    }
}
