package dev.latchkey.fuzz;

import dev.latchkey.feed.XmlFeedParser;
import dev.latchkey.source.Change;
import dev.latchkey.source.Item;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;

/** Any bytes are read as a feed, or fail with an {@link IOException}. So is the content of each record. */
public final class FeedFuzzer {
    private FeedFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        try {
            XmlFeedParser.create()
                    .open(new ByteArrayInputStream(input), Optional.empty())
                    .readInto(FeedFuzzer::readContent);
        } catch (IOException documented) {
            // The feed is damaged.
        }
    }

    private static void readContent(Change change) {
        if (change instanceof Item item && item.body().isPresent()) {
            try (InputStream content = item.body().get().opener().open()) {
                content.transferTo(OutputStream.nullOutputStream());
            } catch (IOException documented) {
                // This costs one record, and the feed goes on.
            }
        }
    }
}
