package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.tika.exception.TikaException;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.ParserDecorator;
import org.apache.tika.parser.mail.RFC822Parser;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/**
 * Reads a mail as programs save it. A byte-order mark would cost it its first header, and the line ends of an old Mac would make one
 * header of it all.
 */
final class Mail extends ParserDecorator {
    private static final int HEAD_BYTES = 1_000;

    Mail() {
        super(new RFC822Parser());
    }

    @Override
    public void parse(InputStream stream, ContentHandler handler, Metadata metadata, ParseContext context)
            throws IOException, SAXException, TikaException {
        InputStream mail = new BufferedInputStream(
                BOMInputStream.builder().setInputStream(stream).get());
        mail.mark(HEAD_BYTES);
        String head = new String(mail.readNBytes(HEAD_BYTES), ISO_8859_1);
        mail.reset();
        if (head.indexOf('\n') < 0 && head.strip().indexOf('\r') >= 0) {
            String lines = new String(mail.readAllBytes(), ISO_8859_1).replace('\r', '\n');
            mail = new ByteArrayInputStream(lines.getBytes(ISO_8859_1));
        }
        super.parse(mail, handler, metadata, context);
    }
}
