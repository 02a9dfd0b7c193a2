package dev.latchkey.extract;

import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tika.config.TikaConfig;
import org.apache.tika.exception.EncryptedDocumentException;
import org.apache.tika.exception.TikaException;
import org.apache.tika.exception.ZeroByteFileException;
import org.apache.tika.extractor.EmbeddedDocumentExtractor;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.sax.BodyContentHandler;
import org.xml.sax.SAXException;

/** Reads a file through Tika. It runs only in a child JVM. */
final class TikaReader {
    private static final int LONGEST_DETAIL = 200;
    private static final int WINDOW_BYTES = 64 * 1024;
    private static final String ENCRYPT_KEY = "/Encrypt";
    private static final Pattern ENCRYPT_ENTRY = Pattern.compile(ENCRYPT_KEY + "[\\s<]");

    private final Limits limits;
    private final Workspace workspace;
    private final Parser parser = TikaParsers.create();
    private final TikaConfig configuration;

    TikaReader(Limits limits, Workspace workspace) throws IOException {
        this.limits = limits;
        this.workspace = workspace;
        this.configuration = TikaParsers.configuration();
        BundledFont.install();
    }

    Extraction read(Request request) throws IOException, ExtractionException {
        Metadata metadata = new Metadata();
        metadata.set(TikaCoreProperties.RESOURCE_NAME_KEY, request.fileName());
        Format format = request.format();
        metadata.set(Metadata.CONTENT_TYPE, format.isUnknown() ? request.contentType() : format.mediaType());
        FileBody body = new FileBody(limits, metadata);
        boolean isPastLimit = format.isXml() && Files.size(request.file()) > limits.textDownloadBytes();
        if (isPastLimit) {
            body.markTruncated();
            try (FileChannel file = FileChannel.open(request.file(), StandardOpenOption.WRITE)) {
                file.truncate(limits.textDownloadBytes());
            }
        }
        parse(request, metadata, body, isPastLimit);
        FileProperties properties = new FileProperties(metadata::getValues);
        FileText text = body.finish();
        return new Extraction(
                Format.withoutParameters(Objects.requireNonNullElse(metadata.get(Metadata.CONTENT_TYPE), "")),
                properties.title().isEmpty() ? body.firstHeading() : properties.title(),
                text.text(),
                text.otherSpellings(),
                text.sections(),
                properties.language(),
                properties.metadata(),
                properties.date(),
                body.links(),
                body.isTruncated());
    }

    private void parse(Request request, Metadata metadata, FileBody body, boolean lacksItsEnd)
            throws ExtractionException, LocalFaultException {
        ParseContext context = TikaParsers.newContext(configuration, body, request.hints());
        context.set(EmbeddedDocumentExtractor.class, new Attachments(parser, context, body, limits, workspace));
        try (InputStream stream = TikaInputStream.get(request.file())) {
            parser.parse(stream, new BodyContentHandler(body), metadata, context);
        } catch (ZeroByteFileException e) {
            // An empty file is sound, and has no text.
        } catch (IOException | SAXException | TikaException | RuntimeException e) {
            // Parsers wrap the body's demand to stop in exceptions of every kind.
            if (!body.hasStopped() && !(lacksItsEnd && !body.text().isBlank())) {
                throw refusal(e, request);
            }
        }
    }

    /** PDFBox fails on one that is encrypted for a certificate just as it does on a corrupt one. */
    private static boolean isEncryptedPdf(Request request) {
        if (!request.format().mediaType().equals("application/pdf")) {
            return false;
        }
        try (InputStream bytes = Files.newInputStream(request.file())) {
            String window = "";
            for (byte[] next = bytes.readNBytes(WINDOW_BYTES); next.length > 0; next = bytes.readNBytes(WINDOW_BYTES)) {
                // The key may lie across two reads.
                String overlap = window.substring(Math.max(0, window.length() - ENCRYPT_KEY.length()));
                window = overlap + new String(next, StandardCharsets.ISO_8859_1);
                if (ENCRYPT_ENTRY.matcher(window).find()) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            return false;
        }
    }

    private static ExtractionException refusal(Exception failure, Request request) {
        if (ExceptionUtils.indexOfType(failure, EncryptedDocumentException.class) >= 0 || isEncryptedPdf(request)) {
            return new ExtractionException("the file is encrypted", true);
        }
        String detail = ExceptionUtils.getRootCauseMessage(failure)
                .replace(request.file().toString(), "the file");
        return new ExtractionException(
                "the file is corrupt or in a form that cannot be read (" + TextBuffer.oneLine(detail, LONGEST_DETAIL)
                        + ")",
                failure);
    }
}
