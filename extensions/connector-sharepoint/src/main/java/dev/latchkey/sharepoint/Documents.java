package dev.latchkey.sharepoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Acl;
import dev.latchkey.source.Item;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLConnection;
import java.util.Locale;

/** Makes documents of the rows of one list. */
final class Documents {
    private final SiteCollection site;
    private final Rest rest;
    private final SiteList list;
    private final Rows rows;

    Documents(SiteCollection site, Rest rest, SiteList list, Rows rows) {
        this.site = site;
        this.rest = rest;
        this.list = list;
        this.rows = rows;
    }

    Item of(Row row, Key key, Acl acl) throws IOException {
        if (!row.isPublishedIn(list)) {
            return publishedVersionOf(row, key, acl);
        }
        boolean isFile = row.isFileIn(list);
        String title = row.entity().textOrEmpty("Title");
        Item.Builder item = describe(key, acl, isFile ? row.path() : row.folder())
                .title(title.isBlank() && isFile ? row.name() : title)
                .displayUrl(Url.of(isFile ? site.addressOf(row.path()) : formOf(row)))
                .metadata(rows.columns().metadataOf(row));
        sign(item, row);
        // The file of a page is only its frame, and its words are in a column.
        if (!isFile || row.name().toLowerCase(Locale.ROOT).endsWith(".aspx")) {
            byte[] page = rows.columns().htmlOf(row).getBytes(UTF_8);
            return item.body("text/html; charset=utf-8", () -> new ByteArrayInputStream(page))
                    .build();
        }
        Query content = new Query(list.resourceOf(row.id()) + "/File/$value");
        return item.body(typeOf(row.name()), () -> openIfUnchanged(content, row))
                .version(row.stamp())
                .build();
    }

    Item ofAttachment(Row row, Key key, Acl acl, String name, String path) {
        Query content = Query.byPath(list.web().resource(), "File", path, "$value");
        Item.Builder item = describe(key, acl, path)
                .title(name)
                .displayUrl(Url.of(site.addressOf(path)))
                .body(typeOf(name), () -> openIfUnchanged(content, row))
                .version(row.stamp());
        sign(item, row);
        return item.build();
    }

    /** The row's title, columns and date are those of the draft, so this takes only the file's name from it. */
    private Item publishedVersionOf(Row row, Key key, Acl acl) throws UnreadableException {
        int version = row.publishedVersionIn(list).orElseThrow();
        Query content = new Query(list.resourceOf(row.id()) + "/File/Versions(" + version + ")/$value");
        return describe(key, acl, row.path())
                .title(row.name())
                .displayUrl(Url.of(site.addressOf(row.path())))
                .body(typeOf(row.name()), () -> openIfUnchanged(content, row))
                .version("published " + version)
                .build();
    }

    private Item.Builder describe(Key key, Acl acl, String path) {
        return Item.builder(key.url(), acl)
                .metadata("sharepoint:site", list.web().title())
                .metadata("sharepoint:list", list.title())
                .metadata("sharepoint:path", path);
    }

    private static void sign(Item.Builder item, Row row) {
        row.modified().ifPresent(item::date);
        if (!row.author("Title").isBlank()) {
            item.metadata("sharepoint:author", row.author("Title"));
        }
    }

    /** This page redirects to the list's own form for showing an item, whatever that is called. */
    private String formOf(Row row) {
        return site.addressOf(list.web().path()) + "/_layouts/15/listform.aspx?PageType=4&ListId=" + list.id() + "&ID="
                + row.id();
    }

    /**
     * The account is served the newest bytes, which may have become a draft since the row was read. They are the row's only if
     * it is still the same once they have begun to arrive.
     */
    private InputStream openIfUnchanged(Query content, Row row) throws IOException {
        InputStream bytes = rest.download(content);
        try {
            Row now = Row.of(rest.get(Row.query(list, list.resourceOf(row.id()))));
            if (!now.stamp().equals(row.stamp())) {
                throw new IOException("it changed while it was being read");
            }
            return bytes;
        } catch (IOException | RuntimeException e) {
            bytes.close();
            throw e;
        }
    }

    /** A key has no extension to tell one kind of text from another. Other formats are known by their bytes. */
    private static String typeOf(String name) {
        String type =
                URLConnection.guessContentTypeFromName("file" + name.substring(Math.max(0, name.lastIndexOf('.'))));
        return type != null && type.startsWith("text/") ? type : "";
    }
}
