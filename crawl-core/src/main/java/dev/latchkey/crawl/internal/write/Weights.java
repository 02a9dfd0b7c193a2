package dev.latchkey.crawl.internal.write;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.url.Url;
import java.util.Optional;
import java.util.Set;

/** Roughly how many characters a change holds in memory while it waits for its batch. */
final class Weights {
    private static final long OVERHEAD_OF_A_PRINCIPAL = 100;

    private Weights() {}

    static long of(IndexChange change) {
        if (change instanceof IndexChange.PutGroup put) {
            return of(put.members());
        }
        IndexChange.OfUrl ofUrl = (IndexChange.OfUrl) change;
        Notes notes = LedgerEdits.notesOf(change);
        return ofUrl.url().toString().length()
                + notes.metadata().length()
                + of(notes.displayUrl())
                + (ofUrl.access() instanceof Acl acl ? of(acl.permits()) + of(acl.denies()) + of(acl.inheritFrom()) : 0)
                + (change instanceof IndexChange.PutDocument put ? of(put.document()) : 0);
    }

    private static long of(StoredDocument stored) {
        return of(stored.indexed()) + (stored.original().equals(stored.indexed()) ? 0 : of(stored.original()));
    }

    private static long of(Document document) {
        return document.metadata().length()
                + document.text().length()
                + document.unquotedText().length()
                + of(document.displayUrl());
    }

    private static long of(Set<Principal> principals) {
        return principals.stream()
                .mapToLong(one -> OVERHEAD_OF_A_PRINCIPAL
                        + one.name().length()
                        + one.namespace().length())
                .sum();
    }

    private static long of(Optional<Url> url) {
        return url.map(known -> known.toString().length()).orElse(0);
    }
}
