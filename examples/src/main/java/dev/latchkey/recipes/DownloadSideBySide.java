package dev.latchkey.recipes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Item;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;

/** Has a connector's bodies downloaded several at once. */
public final class DownloadSideBySide {
    private DownloadSideBySide() {}

    public static void main(String[] args) {
        List<String> ids = List.of("1", "2", "3");
        // begin
        Connector archive = (checkpoint, out) -> out.withOpenBodies(8, () -> {
            for (String id : ids) {
                out.emit(Item.builder("https://archive.example.com/files/" + id, Access.PUBLIC)
                        .body("text/plain", () -> download(id))
                        .build());
            }
        });
        // end
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.inMemory())
                .connector("archive", archive)
                .build()) {
            System.out.println(appliance.sources().sync("archive").indexed() + " files indexed");
        }
    }

    private static InputStream download(String id) {
        return new ByteArrayInputStream(("The minutes of meeting " + id).getBytes(UTF_8));
    }
}
