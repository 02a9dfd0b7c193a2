package dev.latchkey.recipes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Item;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Has a connector's bodies downloaded several at once. */
public final class DownloadSideBySide {
    private DownloadSideBySide() {}

    public static void main(String[] args) {
        // begin
        Connector archive = (checkpoint, out) -> {
            try (Session session = new Session()) {
                out.withOpenBodies(8, () -> {
                    for (String id : session.list()) {
                        out.emit(Item.builder("https://archive.example.com/files/" + id, Access.PUBLIC)
                                .body("text/plain", () -> session.download(id))
                                .build());
                    }
                });
            }
        };
        // end
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.inMemory())
                .connector("archive", archive)
                .build()) {
            System.out.println(appliance.sources().sync("archive").indexed() + " files indexed");
        }
    }

    /** Stands for a repository's client, which several threads may use at once. */
    private static final class Session implements AutoCloseable {
        private volatile boolean closed;

        List<String> list() {
            return List.of("1", "2", "3");
        }

        InputStream download(String id) throws IOException {
            if (closed) {
                throw new IOException("the session is closed");
            }
            return new ByteArrayInputStream(("The minutes of meeting " + id).getBytes(UTF_8));
        }

        @Override
        public void close() {
            closed = true;
        }
    }
}
