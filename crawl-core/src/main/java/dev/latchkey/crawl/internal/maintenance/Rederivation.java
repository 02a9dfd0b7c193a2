package dev.latchkey.crawl.internal.maintenance;

import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.crawl.internal.write.DocumentWriter;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Derives the terms of outdated records again from what the index has stored, while searches and writes go on. A record is outdated
 * after a change of format or analyzer. Each page is committed, so the work goes on from there after a restart.
 */
public record Rederivation(SearchIndex index, DocumentWriter writer) implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Rederivation.class);

    /** Whether any record is outdated. */
    public boolean isNeeded() {
        return writer.gate().call(() -> {
            try (IndexSnapshot snapshot = index.snapshot()) {
                return !snapshot.records(RecordFilter.Fixed.OUTDATED, "", 1).isEmpty();
            }
        });
    }

    @Override
    public void run() {
        LOG.info("Reindexing what was indexed under an earlier format or another analyzer");
        try {
            RecordPages.forEach(index, RecordFilter.Fixed.OUTDATED, writer.gate(), page -> {
                for (Map.Entry<Url, UrlRecord> record : page) {
                    rederive(record.getKey());
                }
                writer.commit();
            });
        } catch (StorageException e) {
            LOG.error("Reindexing has stopped, and goes on at the next opening", e);
            throw e;
        }
        LOG.info("Reindexing has ended");
    }

    /** One damaged record must not hold up the rest. If the whole index is failing, the next commit says so. */
    private void rederive(Url url) {
        writer.gate().checkOpen();
        try {
            index.write(new IndexChange.Rederive(url));
        } catch (IllegalArgumentException | IOException e) {
            LOG.warn("{} keeps its earlier terms: {}", url, e.getMessage());
        }
    }
}
