package dev.latchkey.extract;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Tells the pages that are read in the host from those that go to a child JVM. */
final class PageWeight {
    private static final int MOST_LIGHT_BYTES = 7 * 1024 * 1024;
    private static final int MOST_LIGHT_TAGS = 250_000;
    private static final int SHORTEST_TAG = "<b>".length();

    private PageWeight() {}

    /**
     * Whether the host's heap can afford a page. However much is dropped on the way, jsoup holds a whole text node or
     * attribute, and remembers every tag name.
     */
    static boolean isLight(RawContent content) throws IOException {
        long size = size(content);
        return size <= (long) MOST_LIGHT_TAGS * SHORTEST_TAG
                || (size <= MOST_LIGHT_BYTES && countTags(content) <= MOST_LIGHT_TAGS);
    }

    private static long size(RawContent content) throws IOException {
        Optional<Path> file = content.file();
        if (file.isPresent()) {
            return Files.size(file.get());
        }
        try (InputStream inMemory = content.open()) {
            return inMemory.transferTo(OutputStream.nullOutputStream());
        }
    }

    private static int countTags(RawContent content) throws IOException {
        byte[] chunk = new byte[8192];
        int tags = 0;
        try (InputStream stream = content.open()) {
            for (int count = stream.read(chunk); count >= 0; count = stream.read(chunk)) {
                for (int i = 0; i < count; i++) {
                    tags += chunk[i] == '<' ? 1 : 0;
                }
            }
        }
        return tags;
    }
}
