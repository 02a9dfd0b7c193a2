package dev.latchkey.extract;

import dev.latchkey.extract.ExtractionException.Reason;
import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tika.config.TikaConfig;
import org.apache.tika.exception.TikaException;
import org.apache.tika.exception.ZeroByteFileException;
import org.apache.tika.extractor.EmbeddedDocumentExtractor;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.PasswordProvider;
import org.apache.tika.parser.pdf.PDFParserConfig;
import org.apache.tika.sax.BodyContentHandler;
import org.xml.sax.SAXException;

/** Reads a file through Tika. It runs only in a child JVM. */
final class TikaReader {
    private static final int LONGEST_DETAIL = 200;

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
                typeIn(metadata),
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
        context.get(PDFParserConfig.class).setThrowOnEncryptedPayload(true);
        request.task().password().ifPresent(password -> context.set(PasswordProvider.class, file -> password));
        MailCover cover = new MailCover(new Attachments(parser, context, body, limits, workspace));
        context.set(EmbeddedDocumentExtractor.class, cover);
        try (InputStream stream = TikaInputStream.get(request.file())) {
            parser.parse(stream, new BodyContentHandler(body), metadata, context);
        } catch (ZeroByteFileException e) {
            // An empty file is sound, and has no text.
        } catch (IOException | SAXException | TikaException | RuntimeException e) {
            // Parsers wrap the body's demand to stop in exceptions of every kind.
            if (!body.hasStopped() && !(lacksItsEnd && !body.text().isBlank())) {
                throw refusal(e, typeIn(metadata), request);
            }
        }
        if (cover.wasFoundIn(typeIn(metadata))) {
            throw new ExtractionException(Reason.RIGHTS_MANAGED);
        }
    }

    private static String typeIn(Metadata metadata) {
        return Format.withoutParameters(Objects.requireNonNullElse(metadata.get(Metadata.CONTENT_TYPE), ""));
    }

    private static ExtractionException refusal(Exception failure, String mediaType, Request request) {
        Optional<Reason> protection = Protection.behind(failure, mediaType, request.file());
        if (protection.isPresent()) {
            return new ExtractionException(protection.get());
        }
        String detail = ExceptionUtils.getRootCauseMessage(failure)
                .replace(request.file().toString(), "the file");
        return new ExtractionException(
                Reason.CORRUPT,
                Reason.CORRUPT.description() + " (" + TextBuffer.oneLine(detail, LONGEST_DETAIL) + ")",
                failure);
    }
}
