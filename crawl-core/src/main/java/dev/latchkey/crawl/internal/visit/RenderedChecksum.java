package dev.latchkey.crawl.internal.visit;

import dev.latchkey.access.Access;
import dev.latchkey.crawl.internal.read.Digests;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The checksum of a rendered page. It also lists the resources that the page had to do without. Many pages always miss one, as when
 * they ask who is logged in, and only one that is newly missing says that the page is incomplete.
 */
record RenderedChecksum(String text) {
    private static final int DIGEST_LENGTH = 8;

    static RenderedChecksum of(String ofContent, Access access, List<PageResources.Miss> misses) {
        return new RenderedChecksum(Digests.of(ofContent, Digests.ofAccess(access))
                + misses.stream()
                        .map(RenderedChecksum::entryOf)
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining()));
    }

    boolean lists(PageResources.Miss miss) {
        return text.contains(entryOf(miss));
    }

    /** Of the path alone, since a query may differ in each request. */
    private static String entryOf(PageResources.Miss miss) {
        return ' ' + Digests.of(miss.url().path()).substring(0, DIGEST_LENGTH);
    }
}
