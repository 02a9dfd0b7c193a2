package dev.latchkey.cmis;

import dev.latchkey.source.Item;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Optional;

/**
 * Makes an item of a document.
 *
 * @param metadata the ids of the properties to index
 * @param displayUrl a template with {@code {id}}
 */
record Mapping(Readers readers, List<String> metadata, Optional<String> displayUrl) {
    static final String ID = "{id}";

    private static final List<String> CHANGING_WITH_CONTENT = List.of(
            Properties.MODIFIED,
            "cmis:changeToken",
            "cmis:contentStreamId",
            "cmis:contentStreamLength",
            "cmis:contentStreamHash");

    Item itemOf(String url, CmisObject document, Binding binding) {
        Properties properties = document.properties();
        Item.Builder item = Item.builder(url, readers.of(document, binding.info()))
                .title(properties.text("cmis:name"))
                .text("");
        for (String property : metadata) {
            properties.all(property).forEach(value -> item.metadata(property, value));
        }
        document.contentUrl()
                .ifPresent(content -> item.body(
                        properties.text("cmis:contentStreamMimeType"),
                        () -> binding.wire().open(content)));
        properties.date(Properties.MODIFIED).ifPresent(date -> item.date(date).version(versionOf(properties)));
        displayUrl
                .map(template -> template.replace(ID, Address.encode(properties.id())))
                .or(document::contentUrl)
                .flatMap(Url::parseLink)
                .filter(Url::isWeb)
                .ifPresent(item::displayUrl);
        return item.build();
    }

    private static String versionOf(Properties properties) {
        return CHANGING_WITH_CONTENT.stream().map(properties::all).toList().toString();
    }
}
