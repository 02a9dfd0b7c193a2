package dev.latchkey.crawl.internal.read;

import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.source.Item;
import java.util.Optional;

/** The metadata that a crawled page is given in headers and crawl orders. One of its names stands for the page's title. */
public final class ExternalMetadata {
    private static final String TITLE = "google:title";

    private ExternalMetadata() {}

    /** The metadata of a crawl order, with its item's title in the place of an earlier one. */
    public static Metadata withTitleOf(Item item, Metadata metadata) {
        Metadata.Builder all = metadata.toBuilder();
        if (!item.title().isBlank()) {
            all.remove(TITLE).add(TITLE, item.title());
        }
        return all.build();
    }

    /** A page's document, with the external title in the place of its own, and the external values before its own. */
    public static Document.Builder describe(Document page, Metadata external) {
        String title = page.title().isBlank() ? Document.defaultTitle(page.url()) : page.title();
        return describe(page, new Document.Own(title, page.metadata()), external);
    }

    /**
     * A stored document with other external metadata in the place of all that it had.
     *
     * @param isOfFormat1 whether the first release stored it, which did not note which values are a page's own. Those of the same names
     *     then give way
     */
    public static Document.Builder replaceIn(Document stored, Metadata external, boolean isOfFormat1) {
        Metadata.Builder own = stored.metadata().toBuilder();
        if (isOfFormat1) {
            external.asMap().keySet().forEach(own::remove);
        }
        return describe(stored, stored.own().orElse(new Document.Own(stored.title(), own.build())), external);
    }

    private static Document.Builder describe(Document page, Document.Own own, Metadata external) {
        return page.toBuilder()
                .own(Optional.of(own))
                .title(last(external, TITLE).orElse(own.title()))
                .metadata(valuesIn(external).addAll(own.metadata()).build());
    }

    /** The values that a document shows: none that is empty, and no ACL or title. */
    private static Metadata.Builder valuesIn(Metadata external) {
        Metadata.Builder kept = Metadata.builder();
        MetadataAcl.strip(external)
                .asMap()
                .forEach((name, values) -> values.stream()
                        .filter(value -> !value.isEmpty())
                        .forEach(value -> kept.add(external.spellingOf(name), value)));
        return kept.remove(TITLE);
    }

    /** An order's values follow those of the headers, and outrank them. */
    private static Optional<String> last(Metadata external, String name) {
        return external.all(name).stream().filter(value -> !value.isEmpty()).reduce((earlier, later) -> later);
    }
}
