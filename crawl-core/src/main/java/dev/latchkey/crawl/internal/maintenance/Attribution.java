package dev.latchkey.crawl.internal.maintenance;

import dev.latchkey.crawl.internal.Gate;
import dev.latchkey.crawl.internal.write.LateRefusals;
import dev.latchkey.document.Metadata;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.source.Source;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Ledger;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Names the source of each thing that format 1 stored in an index. Only the state knew it; what the state lacks is the host's. */
record Attribution(SearchIndex index, CrawlState state, Gate gate, Set<Source> directoryConnectors) {
    /** Its commit has no number, so that the index counts as format 1 until the reconciliation ends. */
    void run() throws IOException {
        RecordPages.forEachRecordAndGroup(index, gate, this::attribute, this::attribute);
        new LateRefusals().tell(state.ledger(), index.commit(0));
    }

    private void attribute(Url url, UrlRecord record) throws IOException {
        List<Ledger.Entry> entries = state.ledger().find(url);
        Optional<Ledger.Entry> document = entryOf(entries, Part.DOCUMENT);
        Metadata retained = document.map(entry -> entry.notes().metadata()).orElse(Metadata.empty());
        Optional<Source> writer = document.isPresent()
                ? document.map(Ledger.Entry::source)
                : state.find(url).flatMap(KnownUrl::copy).map(copy -> Source.CRAWL);
        if (writer.isPresent() && record.slot(Part.DOCUMENT).isPresent()) {
            Notes notes = Notes.ofDocument(retained, !record.ownAccess().equals(AccessRef.PUBLIC));
            index.write(new IndexChange.Attribute(url, Part.DOCUMENT, writer.get(), notes));
        }
        Optional<Ledger.Entry> acl = entryOf(entries, Part.SOURCE_ACL);
        if (acl.isPresent()
                && record.slot(Part.HOST_ACL).isPresent()
                && entryOf(entries, Part.HOST_ACL).isEmpty()) {
            index.write(new IndexChange.Attribute(url, Part.HOST_ACL, acl.get().source(), Notes.NONE));
        }
    }

    /** Format 1 kept one definition of a group. If the state has gone on without this index, that is the one with the oldest entry. */
    private void attribute(StoredGroup group) throws IOException {
        Optional<Source> owner = state.ledger().find(group.group()).stream()
                .min(Comparator.comparing(entry -> entry.token() != IndexedCopy.FORMAT_1_COMMIT))
                .map(Ledger.Entry::source);
        if (group.source().equals(Source.HOST) && owner.isPresent()) {
            boolean global = owner.get().kind() != Source.Kind.CONNECTOR
                    || directoryConnectors.contains(owner.get())
                    || !state.ledger().progressOf(owner.get()).directories().isEmpty();
            index.write(new IndexChange.AttributeGroup(new StoredGroup(group.group(), owner.get(), global)));
        }
    }

    private static Optional<Ledger.Entry> entryOf(List<Ledger.Entry> entries, Part part) {
        return entries.stream().filter(entry -> entry.key().part() == part).findFirst();
    }
}
