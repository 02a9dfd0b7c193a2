package dev.latchkey.extract;

import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Set;
import org.apache.tika.extractor.EmbeddedDocumentExtractor;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/** Watches a mail's own attachments for a rights-managed message. The mail's body is then only a notice that says so. */
final class MailCover implements EmbeddedDocumentExtractor {
    private static final Set<String> MAIL = Set.of("message/rfc822", "application/vnd.ms-outlook");

    private final EmbeddedDocumentExtractor attachments;
    private int depth;
    private boolean hasProtectedMessage;

    MailCover(EmbeddedDocumentExtractor attachments) {
        this.attachments = attachments;
    }

    /** Whether the file that has been read, and is of this type, was a cover. */
    boolean wasFoundIn(String mediaType) {
        return hasProtectedMessage && MAIL.contains(mediaType);
    }

    @Override
    public boolean shouldParseEmbedded(Metadata metadata) {
        note(metadata);
        return attachments.shouldParseEmbedded(metadata);
    }

    @Override
    public void parseEmbedded(InputStream stream, ContentHandler handler, Metadata metadata, boolean outputHtml)
            throws SAXException, IOException {
        note(metadata);
        depth++;
        try {
            attachments.parseEmbedded(stream, handler, metadata, outputHtml);
        } finally {
            depth--;
        }
    }

    private void note(Metadata attachment) {
        String name = attachment.get(TikaCoreProperties.RESOURCE_NAME_KEY);
        hasProtectedMessage |=
                depth == 0 && name != null && name.toLowerCase(Locale.ROOT).endsWith(".rpmsg");
    }
}
