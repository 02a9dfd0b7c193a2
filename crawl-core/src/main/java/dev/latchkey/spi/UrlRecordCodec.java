package dev.latchkey.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.document.Metadata;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The stored form of a {@link UrlRecord}, which is part of every index's format. Equal records have equal bytes, unless they
 * spell a name of metadata differently.
 *
 * <pre>
 * record   = state, count, slot*
 * slot     = part, source, access, flags, [display URL], [awaited content], [date], count, (name, count, value*)*
 * </pre>
 *
 * A number takes seven bits to a byte, lowest first. A text is its length in bytes, and then UTF-8.
 */
public final class UrlRecordCodec {
    // A constant is stored as its position here, so add new ones at the end.
    private static final List<UrlRecord.State> STATES =
            List.of(UrlRecord.State.NOTHING, UrlRecord.State.DOCUMENT, UrlRecord.State.PARENT, UrlRecord.State.HIDDEN);
    private static final List<Part> PARTS =
            List.of(Part.DOCUMENT, Part.SOURCE_ACL, Part.HOST_ACL, Part.CRAWL_ORDER, Part.ERASURE);

    private static final int SECURE = 1;
    private static final int CRAWL_ONCE = 2;
    private static final int WITHHELD = 4;
    private static final int HAS_DISPLAY_URL = 8;
    private static final int AWAITS_CONTENT = 16;
    private static final int DATED = 32;

    private UrlRecordCodec() {}

    /** The stored form of a record. */
    public static byte[] encode(UrlRecord record) {
        Encoder out = new Encoder();
        out.number(STATES.indexOf(record.state()));
        out.number(record.slots().size());
        record.slots().forEach(out::slot);
        return out.bytes.toByteArray();
    }

    /**
     * Reads what {@link #encode} wrote.
     *
     * @throws IOException if the bytes are not a record
     */
    public static UrlRecord decode(byte[] bytes) throws IOException {
        return decode(bytes, 0, bytes.length);
    }

    /** Like {@link #decode(byte[])}, for part of an array. */
    public static UrlRecord decode(byte[] bytes, int offset, int length) throws IOException {
        try {
            return new Decoder(ByteBuffer.wrap(bytes, offset, length)).record();
        } catch (BufferUnderflowException
                | IndexOutOfBoundsException
                | IllegalArgumentException
                | DateTimeException e) {
            throw new IOException("The stored record of a URL is malformed", e);
        }
    }

    private static final class Encoder {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(128);

        void slot(UrlRecord.Slot slot) {
            number(PARTS.indexOf(slot.part()));
            text(slot.source().toString());
            text(slot.access().id());
            notes(slot.notes());
        }

        void notes(Notes notes) {
            number((notes.secure() ? SECURE : 0)
                    | (notes.crawlOnce() ? CRAWL_ONCE : 0)
                    | (notes.withheld() ? WITHHELD : 0)
                    | (notes.displayUrl().isPresent() ? HAS_DISPLAY_URL : 0)
                    | (notes.awaitedContent().isPresent() ? AWAITS_CONTENT : 0)
                    | (notes.date().isPresent() ? DATED : 0));
            notes.displayUrl().ifPresent(url -> text(url.toString()));
            notes.awaitedContent().ifPresent(this::text);
            notes.date().map(Instant::toString).ifPresent(this::text);
            number(notes.metadata().asMap().size());
            notes.metadata().asMap().forEach((name, values) -> {
                text(notes.metadata().spellingOf(name));
                number(values.size());
                values.forEach(this::text);
            });
        }

        void text(String text) {
            byte[] encoded = text.getBytes(UTF_8);
            number(encoded.length);
            bytes.writeBytes(encoded);
        }

        void number(int number) {
            int rest = number;
            while ((rest & ~0x7F) != 0) {
                bytes.write((rest & 0x7F) | 0x80);
                rest >>>= 7;
            }
            bytes.write(rest);
        }
    }

    private record Decoder(ByteBuffer in) {
        UrlRecord record() {
            UrlRecord.State state = STATES.get(number());
            List<UrlRecord.Slot> slots = new ArrayList<>();
            for (int left = number(); left > 0; left--) {
                slots.add(
                        new UrlRecord.Slot(PARTS.get(number()), Source.parse(text()), new AccessRef(text()), notes()));
            }
            if (in.hasRemaining()) {
                throw new IllegalArgumentException(in.remaining() + " bytes follow the last slot");
            }
            return new UrlRecord(state, slots);
        }

        Notes notes() {
            int flags = number();
            Optional<Url> displayUrl =
                    (flags & HAS_DISPLAY_URL) != 0 ? Optional.of(Url.ofLink(text())) : Optional.empty();
            Optional<String> awaited = (flags & AWAITS_CONTENT) != 0 ? Optional.of(text()) : Optional.empty();
            Optional<Instant> date = (flags & DATED) != 0 ? Optional.of(Instant.parse(text())) : Optional.empty();
            return new Notes(
                    metadata(),
                    displayUrl,
                    (flags & SECURE) != 0,
                    (flags & CRAWL_ONCE) != 0,
                    (flags & WITHHELD) != 0,
                    awaited,
                    date);
        }

        Metadata metadata() {
            Metadata.Builder metadata = Metadata.builder();
            for (int names = number(); names > 0; names--) {
                String name = text();
                for (int values = number(); values > 0; values--) {
                    metadata.add(name, text());
                }
            }
            return metadata.build();
        }

        String text() {
            int length = number();
            int start = in.position();
            in.position(start + length);
            return new String(in.array(), in.arrayOffset() + start, length, UTF_8);
        }

        int number() {
            int number = 0;
            for (int shift = 0; ; shift += 7) {
                byte next = in.get();
                number |= (next & 0x7F) << shift;
                if (next >= 0) {
                    return number;
                }
            }
        }
    }
}
