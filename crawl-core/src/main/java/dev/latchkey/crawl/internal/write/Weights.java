package dev.latchkey.crawl.internal.write;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.index.IndexChange;
import dev.latchkey.source.Change;
import dev.latchkey.source.Item;
import dev.latchkey.url.Url;
import java.util.Collection;
import java.util.Optional;

/** Roughly how many characters a change holds in memory. The buffers of changes are bounded by that. */
public final class Weights {
    private static final long OVERHEAD_OF_A_PRINCIPAL = 100;

    private Weights() {}

    /** A body does not count, as it is not read yet. */
    public static long of(Change change) {
        if (change instanceof Item item) {
            return of(item.access())
                    + item.text().map(String::length).orElse(0)
                    + item.metadata().map(Metadata::length).orElse(0L);
        }
        if (change instanceof Change.Crawl order) {
            return of(order.item());
        }
        if (change instanceof Change.PutAcl put) {
            return of(put.acl());
        }
        return change instanceof Change.PutGroup put ? of(put.members()) : 0;
    }

    static long of(IndexChange change) {
        if (change instanceof IndexChange.PutGroup put) {
            return of(put.members());
        }
        IndexChange.OfUrl ofUrl = (IndexChange.OfUrl) change;
        long weight = ofUrl.url().toString().length()
                + ofUrl.notes().metadata().length()
                + of(ofUrl.notes().displayUrl())
                + of(ofUrl.access());
        return change instanceof IndexChange.PutDocument put
                ? weight
                        + Math.max(
                                of(put.document().indexed()), of(put.document().original()))
                : weight;
    }

    private static long of(Document document) {
        return document.metadata().length()
                + document.text().length()
                + document.unquotedText().length()
                + of(document.displayUrl());
    }

    private static long of(Access access) {
        return access instanceof Acl acl ? of(acl.permits()) + of(acl.denies()) + of(acl.inheritFrom()) : 0;
    }

    private static long of(Collection<Principal> principals) {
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
