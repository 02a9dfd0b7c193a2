package dev.latchkey.feed;

import dev.latchkey.source.FeedHeader;
import java.util.Locale;

/** The words of {@code feedtype}. */
final class FeedTypes {
    private FeedTypes() {}

    static FeedHeader.Type read(String word) {
        return FeedHeader.Type.valueOf(word.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    static String wordFor(FeedHeader.Type type) {
        return type == FeedHeader.Type.METADATA_AND_URL ? "metadata-and-url" : type.isFull() ? "full" : "incremental";
    }
}
