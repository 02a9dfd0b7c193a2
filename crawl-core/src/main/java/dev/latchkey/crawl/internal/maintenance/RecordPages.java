package dev.latchkey.crawl.internal.maintenance;

import dev.latchkey.crawl.internal.Gate;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;

/** Walks through an index's records a page at a time. Each page is read from the latest commit. */
public final class RecordPages {
    private static final int RECORDS_PER_PAGE = 2_000;

    private RecordPages() {}

    /** Takes the record at each URL. */
    interface RecordVisitor {
        void accept(Url url, UrlRecord record) throws IOException;
    }

    /** Visits all that an index holds: each record, and then each source's definition of each group. */
    static void forEachRecordAndGroup(
            SearchIndex index, Gate gate, RecordVisitor records, IOConsumer<StoredGroup> groups) throws IOException {
        forEach(index, RecordFilter.Fixed.ALL, gate, page -> {
            for (Map.Entry<Url, UrlRecord> record : page) {
                records.accept(record.getKey(), record.getValue());
            }
        });
        try (IndexSnapshot snapshot = index.snapshot()) {
            snapshot.forEachGroup(group -> gate.run(() -> groups.accept(group)));
        }
    }

    /** The first page after a URL; an empty text stands for the beginning. */
    static List<Map.Entry<Url, UrlRecord>> after(String url, SearchIndex index, RecordFilter filter)
            throws IOException {
        try (IndexSnapshot snapshot = index.snapshot()) {
            return snapshot.records(filter, url, RECORDS_PER_PAGE);
        }
    }

    /** Visits all pages. Each read and each visit passes the gate by itself, so that closing need not wait for the whole walk. */
    public static void forEach(
            SearchIndex index, RecordFilter filter, Gate gate, IOConsumer<List<Map.Entry<Url, UrlRecord>>> visitor) {
        for (String last = ""; ; ) {
            String previous = last;
            List<Map.Entry<Url, UrlRecord>> page = gate.call(() -> after(previous, index, filter));
            if (page.isEmpty()) {
                return;
            }
            gate.run(() -> visitor.accept(page));
            last = page.get(page.size() - 1).getKey().toString();
        }
    }
}
