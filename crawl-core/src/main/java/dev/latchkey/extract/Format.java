package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.mime.MimeTypeException;
import org.apache.tika.mime.MimeTypes;

/**
 * What kind of document some content is, as far as the host needs to know. The child JVM looks inside containers.
 *
 * @param mediaType the type, in lower case and without parameters
 */
record Format(String mediaType) {
    private static final String XHTML = "application/xhtml+xml";
    private static final String UNKNOWN = "application/octet-stream";
    private static final Set<String> MARKUP = Set.of("text/html", "text/xml", "text/rtf");
    private static final List<String> DOCUMENT_SIGNATURES = List.of("%PDF-", "{\\rtf");
    private static final List<String> UTF_16_MARKS = List.of("\u00FF\u00FE", "\u00FE\u00FF");
    private static final Pattern END_OF_TYPE = Pattern.compile("[;,\\s]");
    private static final int HEAD_BYTES = 64;

    /** Believes a source that declares HTML or text, unless the bytes say otherwise. Anything else is detected. */
    static Format of(RawContent content) throws IOException {
        Format declared = new Format(withoutParameters(content.contentType()));
        if (!declared.isHtml() && !declared.isPlainText()) {
            return detect(content, declared.mediaType);
        }
        if (startsLikeText(content)) {
            return declared;
        }
        Format detected = detect(content, UNKNOWN);
        return detected.isHtml() || detected.isPlainText() || detected.isUnknown() ? declared : detected;
    }

    boolean isHtml() {
        return mediaType.equals("text/html") || isXhtml();
    }

    boolean isUnknown() {
        return mediaType.equals(UNKNOWN);
    }

    boolean isXhtml() {
        return mediaType.equals(XHTML);
    }

    boolean isPlainText() {
        return mediaType.startsWith("text/") ? !MARKUP.contains(mediaType) : mediaType.equals("application/json");
    }

    /** Spares ordinary pages the detector, which costs more than parsing them does. */
    private static boolean startsLikeText(RawContent content) throws IOException {
        try (InputStream stream = content.open()) {
            String head = new String(stream.readNBytes(HEAD_BYTES), ISO_8859_1);
            if (UTF_16_MARKS.stream().anyMatch(head::startsWith)) {
                return true;
            }
            return head.indexOf('\0') < 0 && DOCUMENT_SIGNATURES.stream().noneMatch(head.stripLeading()::startsWith);
        }
    }

    private static Format detect(RawContent content, String declaredType) throws IOException {
        Metadata hints = new Metadata();
        hints.set(TikaCoreProperties.RESOURCE_NAME_KEY, content.fileName());
        hints.set(Metadata.CONTENT_TYPE, isKnown(declaredType) ? declaredType : UNKNOWN);
        try (InputStream stream = new BufferedInputStream(content.open())) {
            return new Format(withoutParameters(
                    MimeTypes.getDefaultMimeTypes().detect(stream, hints).toString()));
        }
    }

    /** Tika would remember for good each unknown type that it is given as a hint. */
    private static boolean isKnown(String type) {
        try {
            return MimeTypes.getDefaultMimeTypes().getRegisteredMimeType(type) != null;
        } catch (MimeTypeException e) {
            return false;
        }
    }

    /** A forgotten semicolon, or a header that a proxy repeated, must not turn a page into plain text. */
    static String withoutParameters(String contentType) {
        return END_OF_TYPE.split(contentType.strip(), 2)[0].toLowerCase(Locale.ROOT);
    }
}
