package dev.latchkey.crawl.internal.read;

import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.document.spi.WrittenDate;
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

    /** The values that a document shows: none that is empty, and no ACL or title. */
    public static Metadata valuesIn(Metadata external) {
        Metadata.Builder kept = Metadata.builder();
        MetadataAcl.strip(external)
                .asMap()
                .forEach((name, values) -> values.stream()
                        .filter(value -> !value.isEmpty())
                        .forEach(value -> kept.add(external.spellingOf(name), value)));
        return kept.remove(TITLE).build();
    }

    /** Gives a document its title and date, if there are any, and notes which of its names are not its own. */
    public static Document.Builder describe(Document.Builder document, Metadata external) {
        last(external, TITLE).ifPresent(document::title);
        return document.externalNames(valuesIn(external).asMap().keySet());
    }

    /** A stored document with other external metadata in the place of all that it had. */
    public static Document.Builder replaceIn(Document stored, Metadata external) {
        Metadata.Builder own = stored.metadata().toBuilder();
        stored.externalNames().forEach(own::remove);
        return describe(
                stored.toBuilder().metadata(MetadataAcl.mergeAndStrip(own.build(), valuesIn(external))), external);
    }

    /** An order's values follow those of the headers, and outrank them. */
    private static Optional<String> last(Metadata external, String name) {
        return external.all(name).stream().filter(value -> !value.isEmpty()).reduce((earlier, later) -> later);
    }
}
