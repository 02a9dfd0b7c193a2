package dev.latchkey.extract;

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

/** Reads a mail without the byte-order mark that Windows programs save it with, which would cost it its first header. */
final class Mail extends ParserDecorator {
    Mail() {
        super(new RFC822Parser());
    }

    @Override
    public void parse(InputStream stream, ContentHandler handler, Metadata metadata, ParseContext context)
            throws IOException, SAXException, TikaException {
        super.parse(BOMInputStream.builder().setInputStream(stream).get(), handler, metadata, context);
    }
}
