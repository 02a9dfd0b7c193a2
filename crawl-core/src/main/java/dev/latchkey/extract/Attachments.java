package dev.latchkey.extract;

import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.tika.exception.TikaException;
import org.apache.tika.exception.ZeroByteFileException;
import org.apache.tika.extractor.EmbeddedDocumentExtractor;
import org.apache.tika.io.TemporaryResources;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.sax.BodyContentHandler;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/** Reads the documents inside a document into its body. One that cannot be read costs only its own text. */
final class Attachments implements EmbeddedDocumentExtractor {
    /** How many of the largest downloads a file may unpack to. It ends an archive that inflates but yields no text. */
    private static final int MOST_INFLATION = 10;

    /** What macOS adds to the archives that it makes, and the lock files of documents that were open. */
    private static final Pattern CLUTTER = Pattern.compile("(?:^|/)(?:__MACOSX/|\\._|\\.DS_Store$|~\\$|\\.~lock\\.)");

    private final Parser parser;
    private final ParseContext context;
    private final FileBody body;
    private final Workspace workspace;
    private final long largestFile;
    private int levelsLeft;
    private long bytesLeft;

    Attachments(Parser parser, ParseContext context, FileBody body, Limits limits, Workspace workspace) {
        this.parser = parser;
        this.context = context;
        this.body = body;
        this.workspace = workspace;
        this.largestFile = limits.otherDownloadBytes();
        this.levelsLeft = limits.embeddedDepth();
        this.bytesLeft = MOST_INFLATION * limits.otherDownloadBytes();
    }

    @Override
    public boolean shouldParseEmbedded(Metadata metadata) {
        if (isMailBody(metadata)) {
            return true;
        }
        if (isDecoration(metadata) || isClutter(metadata)) {
            return false;
        }
        if (levelsLeft <= 0) {
            body.markTruncated();
        }
        return levelsLeft > 0;
    }

    @Override
    public void parseEmbedded(InputStream stream, ContentHandler container, Metadata metadata, boolean outputHtml)
            throws SAXException {
        // Not every parser asks first.
        if (!shouldParseEmbedded(metadata)) {
            return;
        }
        boolean isMailBody = isMailBody(metadata);
        if (isMailBody) {
            // Otherwise a body that starts by quoting headers is taken for another mail.
            metadata.set(TikaCoreProperties.CONTENT_TYPE_PARSER_OVERRIDE, metadata.get(Metadata.CONTENT_TYPE));
            body.addLine(null);
        } else {
            body.beginAttachment(metadata);
        }
        levelsLeft--;
        try {
            parse(stream, metadata);
        } catch (ZeroByteFileException e) {
            // An empty file is sound, and has no text.
        } catch (IOException | SAXException | TikaException | RuntimeException | LinkageError | StackOverflowError e) {
            body.markTruncated();
            faultOfWorkspace().ifPresent(body::stopFor);
            body.throwIfStopped();
        } finally {
            levelsLeft++;
        }
        if (isMailBody) {
            body.addLine(metadata.get(TikaCoreProperties.TITLE));
        } else {
            body.endAttachment(metadata);
        }
    }

    private void parse(InputStream stream, Metadata metadata) throws IOException, SAXException, TikaException {
        ContentHandler handler = new BodyContentHandler(body);
        if (stream instanceof TikaInputStream opened && opened.getOpenContainer() != null) {
            // A folder inside an old Office file has no bytes of its own.
            parser.parse(opened, handler, metadata, context);
            return;
        }
        UpToDamage readable = new UpToDamage(stream);
        InputStream metered = new Metered(readable);
        try (EntryFiles files = new EntryFiles()) {
            TikaInputStream bytes = TikaInputStream.get(metered, files, metadata);
            if (isTextByName(bytes, metadata)) {
                metadata.set(TikaCoreProperties.CONTENT_TYPE_PARSER_OVERRIDE, "text/plain");
            }
            parser.parse(bytes, handler, metadata, context);
        } finally {
            if (!body.hasStopped()) {
                // Otherwise the archive would inflate the rest itself, unmetered, to reach its next entry.
                metered.transferTo(OutputStream.nullOutputStream());
            }
            if (readable.hasMetDamage()) {
                body.markTruncated();
            }
        }
    }

    private Optional<LocalFaultException> faultOfWorkspace() {
        try {
            workspace.checkWritable();
            return Optional.empty();
        } catch (LocalFaultException fault) {
            return Optional.of(fault);
        }
    }

    private static boolean isTextByName(TikaInputStream bytes, Metadata metadata) throws IOException {
        String name = metadata.get(TikaCoreProperties.RESOURCE_NAME_KEY);
        if (name == null || Format.textNamed(name).isEmpty()) {
            return false;
        }
        byte[] head = new byte[Format.HEAD_BYTES];
        return Format.startsLikeText(Arrays.copyOf(head, bytes.peek(head)));
    }

    /** The text of a mail is the mail itself, and not a level below it. Only mail gives its parts a charset. */
    private static boolean isMailBody(Metadata metadata) {
        String type = metadata.get(Metadata.CONTENT_TYPE);
        return metadata.get(Metadata.CONTENT_ENCODING) != null
                && metadata.get(TikaCoreProperties.RESOURCE_NAME_KEY) == null
                && ("text/plain".equals(type) || "text/html".equals(type));
    }

    /** Thumbnails and pictures in the flow of a document have no text, and names that nobody chose. */
    private static boolean isDecoration(Metadata metadata) {
        String role = metadata.get(TikaCoreProperties.EMBEDDED_RESOURCE_TYPE);
        String type = Objects.requireNonNullElse(metadata.get(Metadata.CONTENT_TYPE), "");
        return "THUMBNAIL".equals(role) || ("INLINE".equals(role) && type.startsWith("image/"));
    }

    private static boolean isClutter(Metadata metadata) {
        String name = metadata.get(TikaCoreProperties.RESOURCE_NAME_KEY);
        return name != null && CLUTTER.matcher(name).find();
    }

    /** The temporary files of one entry. If they have filled the disk, that shows only until they are deleted. */
    private final class EntryFiles extends TemporaryResources {
        private boolean used;

        @Override
        public Path createTempFile(String suffix) throws IOException {
            used = true;
            return super.createTempFile(suffix);
        }

        @Override
        public void close() throws IOException {
            Optional<LocalFaultException> fault = used ? faultOfWorkspace() : Optional.empty();
            super.close();
            // An entry that needs more room than the largest download is itself at fault, and must not hold up its
            // source for good.
            if (fault.isPresent() && workspace.hasRoomFor(largestFile)) {
                body.markTruncated();
            } else {
                fault.ifPresent(body::stopFor);
            }
        }
    }

    /** Counts what is unpacked, and leaves the container's stream open. */
    private final class Metered extends InputStream {
        private final InputStream source;

        Metered(InputStream source) {
            this.source = source;
        }

        @Override
        public int read() throws IOException {
            charge(1);
            return source.read();
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = source.read(buffer, offset, length);
            charge(Math.max(count, 0));
            return count;
        }

        private void charge(int bytes) throws IOException {
            bytesLeft -= bytes;
            if (bytesLeft < 0) {
                body.stop();
                throw new IOException("The file unpacks to too much");
            }
        }
    }
}
