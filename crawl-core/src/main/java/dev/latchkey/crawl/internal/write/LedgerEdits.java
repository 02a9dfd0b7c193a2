package dev.latchkey.crawl.internal.write;

import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.source.Source;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.url.Url;
import java.util.ArrayList;
import java.util.List;

/** Says what a change to the index means for the ledger. */
final class LedgerEdits {
    private LedgerEdits() {}

    static Ledger.Key keyOf(IndexChange change) {
        if (change instanceof IndexChange.PutGroup put) {
            return new Ledger.GroupKey(put.group().source(), put.group().group());
        }
        if (change instanceof IndexChange.OfSource own) {
            return Ledger.UrlKey.of(own.url(), own.part(), own.source());
        }
        IndexChange.OfUrl ofUrl = (IndexChange.OfUrl) change;
        return new Ledger.UrlKey(ofUrl.url(), ofUrl.part());
    }

    static List<LedgerEdit> of(IndexChange change, Source source, long pass, Checksums checksums) {
        Ledger.Key key = keyOf(change);
        boolean isDocument = key.part() == Part.DOCUMENT;
        boolean removes = change instanceof IndexChange.Remove
                || change instanceof IndexChange.RemoveAcl
                || change instanceof IndexChange.RemoveCrawlOrder;
        List<LedgerEdit> edits = new ArrayList<>();
        if (change instanceof IndexChange.Hide || (removes && isDocument && source.equals(Source.HOST))) {
            // Its source still gives it, and what that has said of it must still hold when it returns.
            edits.add(new LedgerEdit.Replace(key));
        } else if (removes || (isDocument && source.equals(Source.CRAWL))) {
            // A crawled page has no entry, and ends that of a document which the host had put there.
            edits.add(new LedgerEdit.Withdraw(key));
        } else {
            Notes notes = change instanceof IndexChange.OfUrl ofUrl ? ofUrl.notes() : Notes.NONE;
            edits.add(new LedgerEdit.Put(key, source, pass, checksums, notes));
        }
        if (change instanceof IndexChange.OfUrl ofUrl) {
            addSideEffects(ofUrl, edits);
        } else if (key instanceof Ledger.GroupKey named && named.group().caseSensitive()) {
            edits.add(new LedgerEdit.Replace(
                    new Ledger.GroupKey(source, named.group().ignoringCase())));
        }
        return edits;
    }

    private static void addSideEffects(IndexChange.OfUrl change, List<LedgerEdit> edits) {
        Url url = change.url();
        Ledger.Key document = new Ledger.UrlKey(url, Part.DOCUMENT);
        change.displaces().forEach(acl -> edits.add(new LedgerEdit.Replace(new Ledger.UrlKey(url, acl))));
        if (change instanceof IndexChange.Erase) {
            edits.add(new LedgerEdit.Replace(document));
            edits.add(new LedgerEdit.Redact(url));
        } else if (change instanceof IndexChange.PutAcl && change.part() == Part.SOURCE_ACL) {
            // If the source now repeats a document with an ACL of its own, that is the later, and must be written.
            edits.add(new LedgerEdit.Invalidate(document));
        } else if (change instanceof IndexChange.RemoveAcl
                || (change instanceof IndexChange.Remove && change.part() == Part.ERASURE)) {
            // The document has to be read again, for its own access or for its content.
            edits.add(new LedgerEdit.Invalidate(document));
            edits.add(new LedgerEdit.Revisit(url, LedgerEdit.Revisit.Need.REREAD));
        }
    }
}
