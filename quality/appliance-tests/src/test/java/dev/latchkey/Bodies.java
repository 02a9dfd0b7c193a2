package dev.latchkey;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Access;
import dev.latchkey.feed.FeedWriter;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.Item;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Items that need the temporary folder, and feeds of them. */
final class Bodies {
    static final String SITE = "http://127.0.0.1:9/";

    private Bodies() {}

    /** An item that is read in a child JVM. */
    static Item zipped(String name, Access access, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("a.txt"));
            zip.write(text.getBytes(UTF_8));
        }
        return item(name, access, "application/zip", bytes.toByteArray());
    }

    /** An item that is too large to be held in memory. */
    static Item large(String name, String text) {
        return item(name, Access.PUBLIC, "text/plain", (text + " word".repeat(100_000)).getBytes(UTF_8));
    }

    static Item item(String name, Access access, String type, byte[] body) {
        return Item.builder(SITE + name, access)
                .body(type, () -> new ByteArrayInputStream(body))
                .build();
    }

    static InputStream fullFeed(Item... items) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        FeedWriter feed = FeedWriter.start(bytes, new FeedHeader("crm", FeedHeader.Type.FULL));
        for (Item item : items) {
            feed.emit(item);
        }
        feed.finish();
        return new ByteArrayInputStream(bytes.toByteArray());
    }
}
