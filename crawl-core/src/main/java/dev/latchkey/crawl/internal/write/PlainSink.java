package dev.latchkey.crawl.internal.write;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexSink;
import dev.latchkey.index.IndexStore;
import dev.latchkey.index.Part;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Lets the writer use a sink that is only an {@link IndexSink}, and so knows nothing of sources, originals or commit numbers. */
public final class PlainSink implements IndexStore {
    private final IndexSink sink;
    private final Ledger ledger;

    /** For a sink, and the ledger of what has been written to it. */
    public PlainSink(IndexSink sink, Ledger ledger) {
        this.sink = sink;
        this.ledger = ledger;
    }

    @Override
    public void write(IndexChange change) throws IOException {
        if (change instanceof IndexChange.PutDocument put) {
            Document document = put.document().indexed();
            sink.put(
                    yieldsToGivenAcl(put)
                            ? document.toBuilder().access(Access.SECURE).build()
                            : document);
        } else if (change instanceof IndexChange.PutParent put && !yieldsToGivenAcl(put)) {
            sink.putParent(put.url(), put.access());
        } else if (change instanceof IndexChange.PutAcl put) {
            sink.putAcl(put.url(), put.access());
        } else if (change instanceof IndexChange.PutGroup put) {
            sink.putGroup(put.group().group(), put.members());
        } else if (change instanceof IndexChange.Hide hide) {
            sink.hide(hide.url());
        } else if (change instanceof IndexChange.RemoveAcl remove) {
            withdrawAcl(remove.url());
        } else if (change instanceof IndexChange.OfUrl other
                && (other.part() == Part.DOCUMENT || other instanceof IndexChange.Erase)) {
            sink.remove(other.url());
        }
    }

    @Override
    public Optional<StoredDocument> stored(Url url) throws IOException {
        return sink.get(url).map(StoredDocument::of);
    }

    @Override
    public void commit() throws IOException {
        sink.commit();
    }

    @Override
    public Set<Url> commit(long number) throws IOException {
        sink.commit();
        return Set.of();
    }

    @Override
    public IndexStore at(long fencingToken) {
        return new PlainSink(sink.at(fencingToken), ledger);
    }

    /** A sink lets any document's ACL replace a given one, so an ACL that must not do so is kept from it. */
    private boolean yieldsToGivenAcl(IndexChange.OfUrl change) throws IOException {
        return change.access() instanceof Acl && !givenAclsAt(change.url()).isEmpty();
    }

    /** A sink keeps one given ACL. If another source still gives one, the URL is closed until that source gives it again. */
    private void withdrawAcl(Url url) throws IOException {
        List<Ledger.Entry> others = givenAclsAt(url);
        if (others.isEmpty()) {
            sink.removeAcl(url);
            return;
        }
        ledger.claim(
                Optional.empty(),
                others.stream()
                        .<LedgerEdit>map(entry -> new LedgerEdit.Invalidate(entry.key()))
                        .toList());
        sink.putAcl(url, Acl.nobody());
    }

    private List<Ledger.Entry> givenAclsAt(Url url) throws IOException {
        return ledger.find(url).stream()
                .filter(entry -> entry.key().part().isGivenAcl() && entry.isInPlace())
                .toList();
    }
}
