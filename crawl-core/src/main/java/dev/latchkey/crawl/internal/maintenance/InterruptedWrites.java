package dev.latchkey.crawl.internal.maintenance;

import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Part;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.source.Source;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Settles the host's writes that a crash has left unconfirmed. A source repeats its own in its next pass, but the host makes no
 * passes, and other sources would go on deferring to a document or an erasure that the index never got.
 */
public record InterruptedWrites(SearchIndex index, Ledger ledger) {
    /** Makes each such entry say what the index holds. */
    public void settle() throws IOException {
        ledger.forEachUnconfirmed(entry -> {
            if (entry.source().equals(Source.HOST)
                    && entry.key() instanceof Ledger.UrlKey key
                    && (key.part() == Part.DOCUMENT || key.part() == Part.ERASURE)) {
                long token = ledger.claim(Optional.empty(), List.of(editFor(key)));
                ledger.confirm(List.of(token), index.commitNumber());
            }
        });
    }

    private LedgerEdit editFor(Ledger.UrlKey key) throws IOException {
        try (IndexSnapshot snapshot = index.snapshot()) {
            return snapshot.recordAt(key.url())
                    .slot(key.part())
                    .filter(slot -> !slot.source().equals(Source.CRAWL))
                    .<LedgerEdit>map(slot -> new LedgerEdit.Put(key, slot.source(), 0, Checksums.NONE, slot.notes()))
                    .orElse(new LedgerEdit.Withdraw(key));
        }
    }
}
