package dev.latchkey.extract;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.metadata.Metadata;

/** Chooses the charset of an attached page or text as for one that stands alone. Tika also asks it about the names in a ZIP. */
final class AttachedEncoding implements EncodingDetector {
    private static final int SAMPLE_BYTES = 10 * 1024 * 1024;
    private static final int LONGEST_CHARACTER = 4;
    private static final Pattern NOT_OF_DOS = Pattern.compile("windows-125|ISO-8859|KOI8|UTF-16");

    private final Optional<Charset> stated;

    /** Takes what the host has stated for the file that holds the attachments. */
    AttachedEncoding(Optional<Charset> stated) {
        this.stated = stated;
    }

    @Override
    public Charset detect(InputStream stream, Metadata metadata) throws IOException {
        String type = Objects.requireNonNullElse(metadata.get(Metadata.CONTENT_TYPE), "text/plain");
        String label = metadata.get(Metadata.CONTENT_ENCODING);
        // A part of a mail that declares nothing arrives as US-ASCII.
        String declared = label == null || label.equalsIgnoreCase("us-ascii") ? type : type + "; charset=" + label;
        RawContent sample = RawContent.of("", declared, sample(stream));
        Charset charset = new Format(Format.withoutParameters(type)).isHtml()
                ? Encoding.ofHtml(sample, stated)
                : Encoding.ofText(sample, stated);
        // Windows writes the names in a ZIP in a code page of DOS, and the format's own is 437.
        return type.equals("application/zip")
                        && NOT_OF_DOS.matcher(charset.name()).lookingAt()
                ? Charset.forName("IBM437")
                : charset;
    }

    /** It ends between two characters of UTF-8, since half of one would speak against that charset. */
    private static byte[] sample(InputStream stream) throws IOException {
        stream.mark(SAMPLE_BYTES);
        byte[] bytes = stream.readNBytes(SAMPLE_BYTES);
        stream.reset();
        if (bytes.length < SAMPLE_BYTES) {
            return bytes;
        }
        int end = SAMPLE_BYTES - 1;
        while (end > SAMPLE_BYTES - LONGEST_CHARACTER && continuesCharacter(bytes[end])) {
            end--;
        }
        return Arrays.copyOf(bytes, end);
    }

    private static boolean continuesCharacter(byte next) {
        return (next & 0xC0) == 0x80;
    }
}
