package dev.latchkey.crawl.internal.read;

import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.limits.Limits;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BoundedInputStream;

/** Reads a body to its end, or to the limit for its type. */
public final class Download {
    private static final Pattern TEXT_TYPE =
            Pattern.compile("\\s*(text/|[^;]*[/+](xml|json)\\s*(;|$))", Pattern.CASE_INSENSITIVE);

    /** The body is past a limit, and trying again will not help. */
    public static final class TooLargeException extends IOException {
        TooLargeException(String limit, long bytes) {
            super("it is larger than the limit " + limit + " of " + bytes + " bytes");
        }
    }

    private Download() {}

    public static RawContent of(Url url, Content content, Limits limits) throws IOException {
        boolean text = TEXT_TYPE.matcher(content.contentType()).lookingAt();
        String limit = text ? "textDownloadBytes" : "otherDownloadBytes";
        long maxBytes = text ? limits.textDownloadBytes() : limits.otherDownloadBytes();
        if (content.length().orElse(0) > maxBytes) {
            throw new TooLargeException(limit, maxBytes);
        }
        return RawContent.read(url.fileName(), content.contentType(), bounded(content.body(), limit, maxBytes));
    }

    /** A stream that throws {@link TooLargeException} once it has given more than so many bytes. */
    public static InputStream bounded(InputStream stream, String limit, long maxBytes) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(stream)
                .setMaxCount(maxBytes + 1)
                .setOnMaxCount((max, count) -> {
                    throw new TooLargeException(limit, maxBytes);
                })
                .get();
    }
}
