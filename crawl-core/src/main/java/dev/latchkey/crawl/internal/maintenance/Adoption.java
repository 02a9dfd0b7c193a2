package dev.latchkey.crawl.internal.maintenance;

import dev.latchkey.crawl.internal.Gate;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.source.Source;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives everything in an index its entry or its link in the state, so that its source's next full pass keeps it or removes it. */
final class Adoption {
    private static final int EDITS_PER_CLAIM = 2_000;
    private static final Url REFERRER = Url.of("source://index");

    private final SearchIndex index;
    private final CrawlState state;
    private final Gate gate;
    private final long commitNumber;
    private final List<LedgerEdit> edits = new ArrayList<>();
    private boolean foundAny;

    /** The number is that of the index's latest commit. */
    Adoption(SearchIndex index, CrawlState state, Gate gate, long commitNumber) {
        this.index = index;
        this.state = state;
        this.gate = gate;
        this.commitNumber = commitNumber;
    }

    /** Returns whether the index holds anything at a URL. */
    boolean run() throws IOException {
        RecordPages.forEachRecordAndGroup(index, gate, this::adopt, this::adopt);
        store();
        return foundAny;
    }

    private void adopt(StoredGroup group) throws IOException {
        Ledger.Key key = new Ledger.GroupKey(group.source(), group.group());
        adopt(key, group.source(), Notes.NONE, state.ledger().find(group.group()));
    }

    private void adopt(Url url, UrlRecord record) throws IOException {
        foundAny = true;
        List<Ledger.Entry> known = state.ledger().find(url);
        LedgerEdit link = new LedgerEdit.Queue(new Link(url, Link.Kind.PAGE, Optional.of(REFERRER), List.of(), 1));
        for (UrlRecord.Slot slot : record.slots()) {
            if (slot.part() == Part.CRAWL_ORDER && !slot.notes().withheld()) {
                edits.add(link);
            }
            if (slot.part() != Part.DOCUMENT || !slot.source().equals(Source.CRAWL)) {
                adopt(Ledger.UrlKey.of(url, slot.part(), slot.source()), slot.source(), slot.notes(), known);
            } else if (state.find(url).flatMap(KnownUrl::copy).isEmpty()) {
                edits.add(link);
                edits.add(new LedgerEdit.Revisit(url, LedgerEdit.Revisit.Need.ADOPT));
            }
        }
        storeIfMany();
    }

    /** An entry that is already there keeps its pass and checksums. One that is withdrawn stays so, for a sweep to finish, and one
     * that was written for another index stays pending, to be closed. */
    private void adopt(Ledger.Key key, Source source, Notes notes, List<Ledger.Entry> known) throws IOException {
        Optional<Ledger.Entry> same = known.stream()
                .filter(entry ->
                        entry.key().part() == key.part() && entry.source().equals(source))
                .findFirst();
        boolean isToBeClosed = known.stream()
                .anyMatch(entry -> entry.isDistrusted()
                        && (key.part() == Part.GROUP
                                ? entry.source().equals(source)
                                : entry.key().equals(key)));
        if (!isToBeClosed && (same.isEmpty() || same.get().isLive())) {
            edits.add(new LedgerEdit.Put(
                    key,
                    source,
                    same.map(Ledger.Entry::pass).orElse(0L),
                    same.map(Ledger.Entry::checksums).orElse(Checksums.NONE),
                    notes));
        }
        storeIfMany();
    }

    private void storeIfMany() throws IOException {
        if (edits.size() >= EDITS_PER_CLAIM) {
            store();
        }
    }

    private void store() throws IOException {
        state.ledger().confirm(List.of(state.ledger().claim(Optional.empty(), edits)), commitNumber);
        edits.clear();
    }
}
