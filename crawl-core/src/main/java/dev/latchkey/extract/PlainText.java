package dev.latchkey.extract;

import dev.latchkey.document.Metadata;
import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/** Reads plain text, which has no title, metadata, date or links unless it is Markdown. */
final class PlainText {
    private static final int MAX_CHUNK = 8192;

    private PlainText() {}

    static Extraction read(RawContent content, Format format, Hints hints, Limits limits, Checkpoint checkpoint)
            throws IOException, ExtractionException, InterruptedException {
        if (format.isMarkdown(content.fileName())
                && content.size() <= Math.min(Markdown.LARGEST_FILE, limits.textDownloadBytes())) {
            try (Reader reader = Encoding.open(content, Encoding.ofText(content, hints.charset()))) {
                return Markdown.read(IOUtils.toString(reader), format, limits, checkpoint);
            }
        }
        TextBuffer text = new TextBuffer();
        ColourCodes colours = new ColourCodes();
        CharBuffer chunk = CharBuffer.allocate((int) Math.min(MAX_CHUNK, content.size() + 1));
        RawContent start = content.start(limits.textDownloadBytes());
        try (Reader reader = Encoding.open(start, Encoding.ofText(start, hints.charset()))) {
            while (!text.isTruncated() && reader.read(chunk.clear()) >= 0) {
                text.appendLines(
                        chunk.array(), 0, colours.dropFrom(chunk.array(), chunk.position()), limits.textBytes());
                checkpoint.pass();
            }
        }
        return new Extraction(
                format.mediaType(),
                "",
                text.toString(),
                "",
                List.of(),
                Optional.empty(),
                Metadata.empty(),
                Optional.empty(),
                Links.of(List.of()),
                text.isTruncated() || start.size() < content.size());
    }
}
