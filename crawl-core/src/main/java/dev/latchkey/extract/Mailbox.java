package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.tika.exception.TikaException;
import org.apache.tika.extractor.EmbeddedDocumentUtil;
import org.apache.tika.metadata.Message;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.mime.MediaType;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/**
 * Splits an mbox file into its mails. Tika's parser passes them through windows-1252, which lacks five bytes that UTF-8 uses. A file
 * with one mail is that mail: many programs save an {@code .eml} so.
 */
final class Mailbox implements Parser {
    private static final String MAIL = "message/rfc822";
    private static final int MOST_SENDERS = 200;

    /** The line before each mail. Its time tells it from a sentence that starts with "From" and that nobody escaped. */
    private static final Pattern SEPARATOR =
            Pattern.compile("From (?:-?\\s*+$|\\S*+ .{0,80}\\d:\\d\\d\\b.{0,20}\\d{4})");

    @Override
    public Set<MediaType> getSupportedTypes(ParseContext context) {
        return Set.of(MediaType.application("mbox"));
    }

    @Override
    public void parse(InputStream stream, ContentHandler handler, Metadata metadata, ParseContext context)
            throws IOException, SAXException, TikaException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(stream, ISO_8859_1));
        // The first line is a separator, whatever its form.
        lines.readLine();
        Optional<InputStream> first = nextMail(lines);
        Optional<InputStream> next = nextMail(lines);
        if (first.isEmpty()) {
            return;
        }
        if (next.isEmpty()) {
            metadata.set(Metadata.CONTENT_TYPE, MAIL);
            new Mail().parse(first.get(), handler, metadata, context);
            return;
        }
        Summary summary = new Summary(metadata);
        summary.add(read(first.get(), handler, context));
        for (; next.isPresent(); next = nextMail(lines)) {
            summary.add(read(next.get(), handler, context));
        }
    }

    private static Optional<InputStream> nextMail(BufferedReader lines) throws IOException {
        StringBuilder mail = new StringBuilder();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (!line.startsWith("From ") || !SEPARATOR.matcher(line).lookingAt()) {
                mail.append(line, line.startsWith(">From ") ? 1 : 0, line.length())
                        .append('\n');
            } else if (!mail.isEmpty()) {
                break;
            }
        }
        return mail.isEmpty()
                ? Optional.empty()
                : Optional.of(new ByteArrayInputStream(mail.toString().getBytes(ISO_8859_1)));
    }

    private static FileProperties read(InputStream mail, ContentHandler handler, ParseContext context)
            throws IOException, SAXException {
        Metadata metadata = new Metadata();
        metadata.set(TikaCoreProperties.CONTENT_TYPE_PARSER_OVERRIDE, MAIL);
        metadata.set(Metadata.CONTENT_TYPE, MAIL);
        EmbeddedDocumentUtil.getEmbeddedDocumentExtractor(context).parseEmbedded(mail, handler, metadata, false);
        return new FileProperties(metadata::getValues);
    }

    /** Gives a mailbox the senders of its mails, and the date of the latest. */
    private static final class Summary {
        private final Metadata mailbox;
        private final Set<String> senders = new LinkedHashSet<>();
        private Instant latest = Instant.EPOCH;

        Summary(Metadata mailbox) {
            this.mailbox = mailbox;
        }

        void add(FileProperties mail) {
            for (String sender : mail.senders()) {
                if (senders.size() < MOST_SENDERS && senders.add(sender)) {
                    mailbox.add(Message.MESSAGE_FROM, sender);
                }
            }
            mail.date().filter(latest::isBefore).ifPresent(sent -> {
                latest = sent;
                mailbox.set(TikaCoreProperties.MODIFIED, sent.toString());
            });
        }
    }
}
