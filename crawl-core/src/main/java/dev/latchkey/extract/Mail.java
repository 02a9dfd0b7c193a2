package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.ParserDecorator;
import org.apache.tika.parser.mail.RFC822Parser;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/**
 * Reads a mail as programs save it. A byte-order mark would cost it its first header, and the line ends of an old Mac would make one
 * header of it all. Old programs write a subject or a name in the body's charset, where the parser expects UTF-8.
 */
final class Mail extends ParserDecorator {
    private static final int HEAD_BYTES = 1_000;
    private static final int SAMPLE_BYTES = 64 * 1024;
    private static final Pattern END_OF_HEADERS = Pattern.compile("\n\r?\n|\\z");
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*+charset=\"?([\\w-]+)");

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
        super.parse(withHeadersInUtf8(mail, context), handler, metadata, context);
    }

    private static InputStream withHeadersInUtf8(InputStream mail, ParseContext context) throws IOException {
        mail.mark(SAMPLE_BYTES);
        byte[] sample = mail.readNBytes(SAMPLE_BYTES);
        mail.reset();
        String start = new String(sample, ISO_8859_1);
        int length = END_OF_HEADERS
                .matcher(start)
                .results()
                .findFirst()
                .orElseThrow()
                .start();
        if (new String(sample, 0, length, UTF_8).indexOf('\uFFFD') < 0) {
            return mail;
        }
        Metadata declared = new Metadata();
        Matcher label = CHARSET.matcher(start);
        if (label.find()) {
            declared.set(Metadata.CONTENT_ENCODING, label.group(1));
        }
        Charset charset = context.get(EncodingDetector.class).detect(new ByteArrayInputStream(sample), declared);
        String headers = new String(mail.readNBytes(length), charset);
        // UTF-16 may be the charset of a body, but never of the headers.
        byte[] mended = charset.name().startsWith("UTF-") ? Arrays.copyOf(sample, length) : headers.getBytes(UTF_8);
        return new SequenceInputStream(new ByteArrayInputStream(mended), mail);
    }
}
