package dev.latchkey.lucene.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.document.Metadata;
import dev.latchkey.document.Section;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;

/** The stored form of a document. All of it is kept, so that a new ACL needs no new extraction. */
public final class DocumentSource {
    private static final int NO_SNIPPET = 1;
    private static final int NO_ARCHIVE = 2;
    private static final int DATED = 4;
    private static final int TRUNCATED = 8;

    /** The parts that format 1 lacked follow. */
    private static final int STRUCTURED = 16;

    private static final int LICENSED = 32;
    private static final int TIMED = 64;
    /** The spelling of each name of its metadata follows. That is no part of what duplicates have in common. */
    private static final int SPELT = 128;

    private static final int HAS_OWN = 256;

    /** A kind is stored as its position here from 1, so add new ones at the end. */
    private static final List<Section.Place.Kind> PLACES = List.of(
            Section.Place.Kind.ANCHOR, Section.Place.Kind.PAGE, Section.Place.Kind.SLIDE, Section.Place.Kind.SHEET);

    private static final int ROOM_BESIDES_TEXT = 512;

    /**
     * A document in its stored form.
     *
     * @param content the part at its start that duplicates have in common: the text and the metadata
     */
    public record Encoded(BytesRef whole, BytesRef content) {
        /** For an index that stores the text elsewhere. */
        public BytesRef withoutText() {
            ByteArrayDataInput in = new ByteArrayDataInput(whole.bytes, whole.offset, whole.length);
            in.skipBytes(in.readVInt());
            BytesRefBuilder rest = new BytesRefBuilder();
            rest.append((byte) 0);
            rest.append(whole.bytes, in.getPosition(), whole.offset + whole.length - in.getPosition());
            return rest.get();
        }
    }

    private record Named(String name, List<String> values) {
        void addTo(Metadata.Builder metadata, String spelling) {
            values.forEach(value -> metadata.add(spelling, value));
        }
    }

    private DocumentSource() {}

    public static Encoded encode(Document document) throws IOException {
        // The JDK encodes a long text much faster than Lucene.
        byte[] text = document.text().getBytes(UTF_8);
        Buffer out = new Buffer(text.length + ROOM_BESIDES_TEXT);
        out.writeVInt(text.length);
        out.writeBytes(text, text.length);
        out.writeString(document.unquotedText());
        writeMetadata(document.metadata(), out);
        int contentLength = out.bytes.length();
        out.writeVInt(STRUCTURED
                | SPELT
                | (document.own().isPresent() ? HAS_OWN : 0)
                | (document.indexed().isPresent() ? TIMED : 0)
                | (document.noSnippet() ? NO_SNIPPET : 0)
                | (document.noArchive() ? NO_ARCHIVE : 0)
                | (document.truncated() ? TRUNCATED : 0)
                | (document.licence().isPresent() ? LICENSED : 0)
                | (document.date().isPresent() ? DATED : 0));
        out.writeString(document.title());
        out.writeString(document.mediaType());
        out.writeString(document.displayUrl().map(Url::toString).orElse(""));
        if (document.date().isPresent()) {
            out.writeZLong(Millis.of(document.date().get()));
        }
        if (document.licence().isPresent()) {
            byte[] licence = AclBytes.encode(document.licence().get());
            out.writeVInt(licence.length);
            out.writeBytes(licence, licence.length);
        }
        out.writeString(document.language().orElse(""));
        out.writeString(document.canonicalUrl().map(Url::toString).orElse(""));
        out.writeString(document.whyNoText().orElse(""));
        writeSections(document.sections(), out);
        out.writeVInt(document.links().size());
        for (Hyperlink link : document.links()) {
            out.writeString(link.target().toString());
            out.writeString(link.text());
        }
        if (document.indexed().isPresent()) {
            out.writeZLong(Millis.of(document.indexed().get()));
        }
        writeSpellings(document.metadata(), out);
        if (document.own().isPresent()) {
            Document.Own own = document.own().get();
            out.writeString(own.title());
            writeMetadata(own.metadata(), out);
            writeSpellings(own.metadata(), out);
        }
        return new Encoded(out.bytes.get(), new BytesRef(out.bytes.bytes(), 0, contentLength));
    }

    public static Document decode(Url url, Access access, BytesRef source) throws IOException {
        return decode(url, access, source, Optional.empty());
    }

    /** The same for a source that may be {@linkplain Encoded#withoutText without its text}. */
    public static Document decode(Url url, Access access, BytesRef source, Optional<String> textApart)
            throws IOException {
        DataInput in = new ByteArrayDataInput(source.bytes, source.offset, source.length);
        String stored = in.readString();
        String text = textApart.orElse(stored);
        Document.Builder document = Document.builder(url, access).text(text).unquotedText(in.readString());
        List<Named> metadata = readMetadata(in);
        int flags = in.readVInt();
        document.noSnippet((flags & NO_SNIPPET) != 0)
                .noArchive((flags & NO_ARCHIVE) != 0)
                .truncated((flags & TRUNCATED) != 0)
                .title(in.readString())
                .mediaType(in.readString())
                .displayUrl(Url.parseLink(in.readString()));
        if ((flags & DATED) != 0) {
            document.date(Instant.ofEpochMilli(in.readZLong()));
        }
        if ((flags & LICENSED) != 0) {
            byte[] licence = new byte[in.readVInt()];
            in.readBytes(licence, 0, licence.length);
            document.licence(Optional.of(AclBytes.decode(new BytesRef(licence))));
        }
        if ((flags & STRUCTURED) != 0) {
            document.language(readOptional(in))
                    .canonicalUrl(Url.parse(in.readString()))
                    .whyNoText(readOptional(in))
                    .text(text, readSections(in))
                    .links(readLinks(in));
        }
        if ((flags & TIMED) != 0) {
            document.indexed(Optional.of(Instant.ofEpochMilli(in.readZLong())));
        }
        document.metadata(spell(metadata, (flags & SPELT) != 0, in));
        if ((flags & HAS_OWN) != 0) {
            document.own(Optional.of(new Document.Own(in.readString(), spell(readMetadata(in), true, in))));
        }
        return document.build();
    }

    private static void writeMetadata(Metadata metadata, DataOutput out) throws IOException {
        out.writeVInt(metadata.asMap().size());
        for (Map.Entry<String, List<String>> named : metadata.asMap().entrySet()) {
            out.writeString(named.getKey());
            out.writeVInt(named.getValue().size());
            for (String value : named.getValue()) {
                out.writeString(value);
            }
        }
    }

    /** In the order in which it is stored. */
    private static List<Named> readMetadata(DataInput in) throws IOException {
        List<Named> metadata = new ArrayList<>();
        for (int names = in.readVInt(); names > 0; names--) {
            List<String> values = new ArrayList<>();
            metadata.add(new Named(in.readString(), values));
            for (int left = in.readVInt(); left > 0; left--) {
                values.add(in.readString());
            }
        }
        return metadata;
    }

    /** A spelling in lower case is left empty. */
    private static void writeSpellings(Metadata metadata, DataOutput out) throws IOException {
        for (String name : metadata.asMap().keySet()) {
            String spelling = metadata.spellingOf(name);
            out.writeString(spelling.equals(name) ? "" : spelling);
        }
    }

    private static Metadata spell(List<Named> names, boolean hasSpellings, DataInput in) throws IOException {
        Metadata.Builder metadata = Metadata.builder();
        for (Named named : names) {
            named.addTo(metadata, hasSpellings ? readOptional(in).orElse(named.name()) : named.name());
        }
        return metadata.build();
    }

    /** Neighbours share most of their headings, so each section stores only those that differ from the last one's. */
    private static void writeSections(List<Section> sections, DataOutput out) throws IOException {
        out.writeVInt(sections.size());
        List<String> earlier = List.of();
        for (Section section : sections) {
            List<String> headings = section.headings();
            int shared = 0;
            while (shared < Math.min(earlier.size(), headings.size())
                    && earlier.get(shared).equals(headings.get(shared))) {
                shared++;
            }
            out.writeVInt(section.start());
            out.writeVInt(section.end());
            out.writeVInt(shared);
            out.writeVInt(headings.size() - shared);
            for (String heading : headings.subList(shared, headings.size())) {
                out.writeString(heading);
            }
            out.writeVInt(section.place()
                    .map(place -> 1 + PLACES.indexOf(place.kind()))
                    .orElse(0));
            out.writeString(section.place().map(Section.Place::name).orElse(""));
            earlier = headings;
        }
    }

    private static List<Section> readSections(DataInput in) throws IOException {
        List<Section> sections = new ArrayList<>();
        List<String> headings = new ArrayList<>();
        for (int left = in.readVInt(); left > 0; left--) {
            int start = in.readVInt();
            int end = in.readVInt();
            headings.subList(in.readVInt(), headings.size()).clear();
            for (int own = in.readVInt(); own > 0; own--) {
                headings.add(in.readString());
            }
            int kind = in.readVInt();
            String name = in.readString();
            sections.add(new Section(
                    start,
                    end,
                    headings,
                    kind == 0 ? Optional.empty() : Optional.of(new Section.Place(PLACES.get(kind - 1), name))));
        }
        return sections;
    }

    private static List<Hyperlink> readLinks(DataInput in) throws IOException {
        List<Hyperlink> links = new ArrayList<>();
        for (int left = in.readVInt(); left > 0; left--) {
            links.add(new Hyperlink(Url.of(in.readString()), in.readString()));
        }
        return links;
    }

    private static Optional<String> readOptional(DataInput in) throws IOException {
        return Optional.of(in.readString()).filter(text -> !text.isEmpty());
    }

    /** Lucene's own buffers are made of blocks, which would take two more copies of the text. */
    private static final class Buffer extends DataOutput {
        private final BytesRefBuilder bytes = new BytesRefBuilder();

        Buffer(int expected) {
            bytes.grow(expected);
        }

        @Override
        public void writeByte(byte next) {
            bytes.append(next);
        }

        @Override
        public void writeBytes(byte[] more, int offset, int length) {
            bytes.append(more, offset, length);
        }
    }
}
