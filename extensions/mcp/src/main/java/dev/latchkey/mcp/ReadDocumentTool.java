package dev.latchkey.mcp;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.search.CachedCopy;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a cached copy, a part at a time. It counts in code points, so that no part ends in half a character. */
final class ReadDocumentTool extends Tool {
    private static final String DESCRIPTION = "Reads the indexed text of a document that the user may read."
            + " A long one comes in parts: if there is a \"nextOffset\", call again with it as the offset.";
    private static final String UNAVAILABLE = "There is no document at this URL whose text this user may read";
    private static final Parameter.Text URL = new Parameter.Text("url", "The \"url\" of a hit or a passage.");
    private static final Parameter.Count OFFSET =
            new Parameter.Count("offset", "How many characters to skip.", 0, Integer.MAX_VALUE, 0);
    private static final Parameter.Count LENGTH =
            new Parameter.Count("length", "The most characters to return.", 1, 50_000, 10_000);

    record Result(
            String url,
            String title,
            @Nullable String date,
            int totalLength,
            @Nullable Integer nextOffset,
            String text) {}

    private final Appliance appliance;

    ReadDocumentTool(Appliance appliance) {
        super("read_document", DESCRIPTION, URL, OFFSET, LENGTH);
        this.appliance = appliance;
    }

    @Override
    Result run(Map<String, Object> arguments, Identity caller) {
        int offset = OFFSET.in(arguments);
        int length = LENGTH.in(arguments);
        return appliance
                .cachedCopy(URL.in(arguments), caller)
                .map(copy -> partOf(copy, offset, length))
                .orElseThrow(() -> new BadCallException(UNAVAILABLE));
    }

    private static Result partOf(CachedCopy copy, int offset, int maxLength) {
        String text = copy.text();
        int total = text.codePointCount(0, text.length());
        if (offset > total) {
            throw new BadCallException("The offset is past the end: the text has " + total + " characters");
        }
        int length = Math.min(maxLength, total - offset);
        int start = text.offsetByCodePoints(0, offset);
        return new Result(
                copy.url(),
                copy.title(),
                copy.date().map(Instant::toString).orElse(null),
                total,
                offset + length < total ? offset + length : null,
                text.substring(start, text.offsetByCodePoints(start, length)));
    }
}
