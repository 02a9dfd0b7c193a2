package dev.latchkey.crawl.internal.read;

import dev.latchkey.extract.ExtractionException.Reason;
import dev.latchkey.extract.LocalFaultException;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.limits.Limits;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Reads a body to its end, or to the limit for its type. */
public final class Download {
    private static final Pattern TEXT_TYPE =
            Pattern.compile("\\s*(text/|[^;]*[/+](xml|json)\\s*(;|$))", Pattern.CASE_INSENSITIVE);

    /** How much of a body decides its format. */
    private static final int DETECTION_BYTES = 64 * 1024;

    private Download() {}

    /**
     * Of plain text or XML past {@code textDownloadBytes}, the result has one byte more than that, by which the extractor knows
     * that it was cut. A page is read on to the larger of the two limits, since a meta tag anywhere in it may restrict it.
     *
     * @throws UnreadableException if the body is past its limit and cannot be read in part
     * @throws LocalFaultException if its temporary file cannot be written
     */
    public static RawContent of(Url url, Content content, Limits limits) throws IOException {
        String name = content.fileName().filter(given -> given.contains(".")).orElseGet(url::fileName);
        String type = content.contentType();
        boolean byTextLimit = limits.textDownloadBytes() > limits.otherDownloadBytes()
                && TEXT_TYPE.matcher(type).lookingAt();
        String limit = byTextLimit ? "textDownloadBytes" : "otherDownloadBytes";
        long maxBytes = byTextLimit ? limits.textDownloadBytes() : limits.otherDownloadBytes();
        byte[] head = content.body().readNBytes(DETECTION_BYTES);
        RawContent start = RawContent.of(name, type, head);
        if (content.length().orElse(0) > maxBytes && !start.isReadableInPart()) {
            throw tooLarge(start.mediaType(), limit, maxBytes);
        }
        if (head.length < DETECTION_BYTES && head.length <= Math.min(maxBytes, limits.textDownloadBytes())) {
            return start;
        }
        InputStream whole = new SequenceInputStream(start.open(), CloseShieldInputStream.wrap(content.body()));
        return RawContent.read(
                name,
                type,
                start.isReadableInPart()
                        ? upTo(limits.textDownloadBytes(), whole).get()
                        : bounded(whole, start.mediaType(), limit, maxBytes));
    }

    /** A stream that throws {@link UnreadableException} once it has given more than so many bytes. */
    public static InputStream bounded(InputStream stream, String limit, long maxBytes) throws IOException {
        return bounded(stream, "", limit, maxBytes);
    }

    private static InputStream bounded(InputStream stream, String mediaType, String limit, long maxBytes)
            throws IOException {
        return upTo(maxBytes, stream)
                .setOnMaxCount((max, count) -> {
                    throw tooLarge(mediaType, limit, maxBytes);
                })
                .get();
    }

    private static UnreadableException tooLarge(String mediaType, String limit, long maxBytes) {
        return new UnreadableException(
                Reason.PAST_LIMIT, mediaType, "it is larger than the limit " + limit + " of " + maxBytes + " bytes");
    }

    /** One byte more than the limit tells a body that is past it from one that just fits. */
    private static BoundedInputStream.Builder upTo(long maxBytes, InputStream stream) {
        return BoundedInputStream.builder().setInputStream(stream).setMaxCount(maxBytes + 1);
    }
}
