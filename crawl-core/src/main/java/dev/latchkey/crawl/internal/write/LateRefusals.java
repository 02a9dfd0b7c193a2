package dev.latchkey.crawl.internal.write;

import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The URLs whose writes an index has taken and then refused. No source may skip them as unchanged. For one thread at a time. */
public final class LateRefusals {
    private final Set<Url> untold = new HashSet<>();

    /** Tells the ledger of these URLs, and of any for which an earlier call has failed. */
    public void tell(Ledger ledger, Set<Url> refused) throws IOException {
        untold.addAll(refused);
        List<LedgerEdit> edits = new ArrayList<>();
        for (Url url : untold) {
            ledger.find(url).forEach(entry -> edits.add(new LedgerEdit.Invalidate(entry.key())));
            edits.add(new LedgerEdit.Revisit(url, LedgerEdit.Revisit.Need.REREAD_WHEN_DUE));
        }
        if (!edits.isEmpty()) {
            ledger.claim(Optional.empty(), edits);
        }
        untold.clear();
    }
}
