package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Set;
import org.apache.tika.extractor.EmbeddedDocumentExtractor;
import org.apache.tika.extractor.EmbeddedDocumentUtil;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.mime.MediaType;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/** Splits an mbox file into its mails. Tika's parser passes them through windows-1252, which lacks five bytes that UTF-8 uses. */
final class Mailbox implements Parser {
    @Override
    public Set<MediaType> getSupportedTypes(ParseContext context) {
        return Set.of(MediaType.application("mbox"));
    }

    @Override
    public void parse(InputStream stream, ContentHandler handler, Metadata metadata, ParseContext context)
            throws IOException, SAXException {
        EmbeddedDocumentExtractor mails = EmbeddedDocumentUtil.getEmbeddedDocumentExtractor(context);
        BufferedReader lines = new BufferedReader(new InputStreamReader(stream, ISO_8859_1));
        StringBuilder mail = new StringBuilder();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.startsWith("From ")) {
                read(mail.toString(), mails, handler);
                mail.setLength(0);
            } else {
                mail.append(line).append('\n');
            }
        }
        read(mail.toString(), mails, handler);
    }

    private static void read(String mail, EmbeddedDocumentExtractor mails, ContentHandler handler)
            throws IOException, SAXException {
        Metadata metadata = new Metadata();
        metadata.set(TikaCoreProperties.CONTENT_TYPE_PARSER_OVERRIDE, "message/rfc822");
        mails.parseEmbedded(new ByteArrayInputStream(mail.getBytes(ISO_8859_1)), handler, metadata, false);
    }
}
