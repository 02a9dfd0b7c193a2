package dev.latchkey.crawl.internal.read;

import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.document.spi.WrittenDate;
import dev.latchkey.source.Item;
import java.util.Optional;

/** The metadata that a crawled page is given in headers and crawl orders. Two of its names stand for the page's title and date. */
public final class ExternalMetadata {
    private static final String TITLE = "google:title";
    private static final String DATE = "latchkey:date";

    private ExternalMetadata() {}

    /** The metadata of a crawl order, with its item's title and date in the place of earlier ones. */
    public static Metadata withTitleAndDateOf(Item item, Metadata metadata) {
        Metadata.Builder all = metadata.toBuilder();
        if (!item.title().isBlank()) {
            all.remove(TITLE).add(TITLE, item.title());
        }
        item.date().ifPresent(date -> all.remove(DATE).add(DATE, date.toString()));
        return all.build();
    }

    /** The values that a document shows: none that is empty, and no ACL, title or date. */
    public static Metadata valuesIn(Metadata external) {
        Metadata.Builder kept = Metadata.builder();
        MetadataAcl.strip(external)
                .asMap()
                .forEach((name, values) -> values.stream()
                        .filter(value -> !value.isEmpty())
                        .forEach(value -> kept.add(external.spellingOf(name), value)));
        return kept.remove(TITLE).remove(DATE).build();
    }

    /** Gives a document its title and date, if there are any, and notes which of its names are not its own. */
    public static Document.Builder describe(Document.Builder document, Metadata external) {
        last(external, TITLE).ifPresent(document::title);
        last(external, DATE).flatMap(WrittenDate::parse).ifPresent(document::date);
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
