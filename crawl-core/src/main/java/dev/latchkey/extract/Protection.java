package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.latchkey.extract.ExtractionException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.tika.exception.EncryptedDocumentException;

/** Tells by what a file is protected. */
final class Protection {
    private static final String RIGHTS_MANAGED_OFFICE = "application/x-tika-ole-drm-encrypted";
    private static final int WINDOW_BYTES = 64 * 1024;
    private static final String ENCRYPT_KEY = "/Encrypt";
    private static final Pattern ENCRYPT_ENTRY = Pattern.compile(ENCRYPT_KEY + "[\\s<]");

    /** How Microsoft's envelopes begin: a {@code .pfile}, {@code .ptxt} and the like, and a mail's {@code .rpmsg}. */
    private static final List<String> ENVELOPES = List.of(".pfile", "v\u00E8\u0004`\u00C4\u0011\u00E3\u0086");

    private Protection() {}

    /** Whether the content is an envelope of rights management. No parser knows those, and their licence would pass for text. */
    static boolean isEnvelope(RawContent content) throws IOException {
        byte[] head = content.head(Format.HEAD_BYTES);
        return ENVELOPES.stream().anyMatch(new String(head, ISO_8859_1)::startsWith) && !Format.startsLikeText(head);
    }

    /**
     * The protection that has made a parser fail, if that is what did.
     *
     * @param mediaType the type that Tika has found, by looking inside the file
     */
    static Optional<Reason> behind(Exception failure, String mediaType, Path file) {
        boolean isRefused = isCausedBy(failure, EncryptedDocumentException.class)
                || isCausedBy(failure, org.apache.poi.EncryptedDocumentException.class);
        if (!mediaType.equals("application/pdf")) {
            return isRefused
                    ? Optional.of(mediaType.equals(RIGHTS_MANAGED_OFFICE) ? Reason.RIGHTS_MANAGED : Reason.PASSWORD)
                    : Optional.empty();
        }
        if (isCausedBy(failure, InvalidPasswordException.class)) {
            return Optional.of(Reason.PASSWORD);
        }
        if (isRefused) {
            // It is a cover around an encrypted payload, or names a vendor's own security handler.
            return Optional.of(Reason.RIGHTS_MANAGED);
        }
        return hasEncryptEntry(file) ? Optional.of(Reason.ENCRYPTED) : Optional.empty();
    }

    private static boolean isCausedBy(Exception failure, Class<? extends Exception> type) {
        return ExceptionUtils.indexOfType(failure, type) >= 0;
    }

    /** PDFBox fails on a PDF that is encrypted for a certificate just as it does on a corrupt one. */
    private static boolean hasEncryptEntry(Path pdf) {
        try (InputStream bytes = Files.newInputStream(pdf)) {
            String window = "";
            for (byte[] next = bytes.readNBytes(WINDOW_BYTES); next.length > 0; next = bytes.readNBytes(WINDOW_BYTES)) {
                // The key may lie across two reads.
                String overlap = window.substring(Math.max(0, window.length() - ENCRYPT_KEY.length()));
                window = overlap + new String(next, ISO_8859_1);
                if (ENCRYPT_ENTRY.matcher(window).find()) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            return false;
        }
    }
}
