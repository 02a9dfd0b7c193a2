package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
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
    static final int HEAD_BYTES = 64;

    private static final String XHTML = "application/xhtml+xml";
    private static final String UNKNOWN = "application/octet-stream";
    private static final Set<String> MARKUP = Set.of("text/html", "text/xml", "text/rtf");
    private static final List<String> DOCUMENT_SIGNATURES = List.of("%PDF-", "{\\rtf");
    private static final List<String> UTF_16_MARKS = List.of("\u00FF\u00FE", "\u00FE\u00FF");
    private static final Pattern END_OF_TYPE = Pattern.compile("[;,\\s]");
    private static final Pattern SPECIAL_IN_URI = Pattern.compile("[#?:]");
    private static final Map<String, String> TEXT_BY_ENDING = Map.of(
            ".txt", "text/plain",
            ".log", "text/x-log",
            ".md", "text/markdown",
            ".markdown", "text/markdown",
            ".csv", "text/csv",
            ".tsv", "text/tab-separated-values");

    /** Believes a source that declares HTML or text, or a name that says text, unless the bytes say otherwise. */
    static Format of(RawContent content) throws IOException {
        Format declared = new Format(withoutParameters(content.contentType()));
        if (declared.mediaType.isEmpty() || declared.isUnknown()) {
            declared = textNamed(content.fileName()).orElse(declared);
        }
        if (!declared.isHtml() && !declared.isPlainText()) {
            return detect(content, declared.mediaType);
        }
        if (startsLikeText(content.head(HEAD_BYTES))) {
            return declared;
        }
        Format detected = detect(content, UNKNOWN);
        return detected.isHtml() || detected.isPlainText() || detected.isUnknown() ? declared : detected;
    }

    /** Tika ranks the bytes above the name, and takes a note that starts with "From:" or "MZ" for a mail or a program. */
    static Optional<Format> textNamed(String fileName) {
        String ending = fileName.substring(Math.max(0, fileName.lastIndexOf('.')));
        return Optional.ofNullable(TEXT_BY_ENDING.get(ending.toLowerCase(Locale.ROOT)))
                .map(Format::new);
    }

    boolean isHtml() {
        return mediaType.equals("text/html") || isXhtml();
    }

    /** Many servers send Markdown as plain text. */
    boolean isMarkdown(String fileName) {
        Format meant = mediaType.equals("text/plain") ? textNamed(fileName).orElse(this) : this;
        return meant.mediaType.endsWith("markdown");
    }

    boolean isUnknown() {
        return mediaType.equals(UNKNOWN);
    }

    boolean isXhtml() {
        return mediaType.equals(XHTML);
    }

    boolean isXml() {
        return !isXhtml() && (mediaType.endsWith("/xml") || mediaType.endsWith("+xml"));
    }

    boolean isPlainText() {
        return mediaType.startsWith("text/") ? !MARKUP.contains(mediaType) : mediaType.equals("application/json");
    }

    /** Spares ordinary pages the detector, which costs more than parsing them does. */
    static boolean startsLikeText(byte[] firstBytes) {
        String head = new String(firstBytes, ISO_8859_1);
        if (UTF_16_MARKS.stream().anyMatch(head::startsWith)) {
            return true;
        }
        return head.indexOf('\0') < 0 && DOCUMENT_SIGNATURES.stream().noneMatch(head.stripLeading()::startsWith);
    }

    private static Format detect(RawContent content, String declaredType) throws IOException {
        Metadata hints = new Metadata();
        // Tika reads the name as a URI, and would miss the ending of "invoice#7.html".
        String name = SPECIAL_IN_URI.matcher(content.fileName()).replaceAll("_");
        hints.set(TikaCoreProperties.RESOURCE_NAME_KEY, name);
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
