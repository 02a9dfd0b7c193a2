package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.document.Metadata;
import dev.latchkey.document.Section;
import dev.latchkey.document.spi.LanguageTags;
import dev.latchkey.extract.ExtractionException.Reason;
import dev.latchkey.limits.Limits;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A reply as bytes. The child handles hostile files, so the host reads no more of its reply than the limits allow. */
final class ReplyFile {
    private static final int LONGEST_LABEL = 1_000;
    private static final int MOST_BYTES_PER_CHARACTER = 3;

    private ReplyFile() {}

    static void write(Path file, Reply reply) throws IOException {
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            out.writeBoolean(reply instanceof Reply.Extracted);
            if (reply instanceof Reply.Extracted extracted) {
                writeExtraction(out, extracted.extraction());
            } else if (reply instanceof Reply.Refused refused) {
                writeString(out, refused.reason().name());
                writeString(out, TextBuffer.oneLine(refused.cause(), LONGEST_LABEL));
            }
        }
    }

    /** Not through a channel, which would keep a buffer of the text's size outside the heap for each thread. */
    static Reply read(Path file, Limits limits) throws IOException {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(file.toFile())))) {
            return in.readBoolean()
                    ? new Reply.Extracted(readExtraction(in, limits))
                    : new Reply.Refused(Reason.valueOf(readString(in, LONGEST_LABEL)), readString(in, LONGEST_LABEL));
        } catch (ExtractionException | IllegalArgumentException | DateTimeException e) {
            throw new IOException("the reply is malformed", e);
        }
    }

    private static void writeExtraction(DataOutputStream out, Extraction extraction) throws IOException {
        writeString(out, extraction.mediaType());
        writeString(out, extraction.title());
        writeString(out, extraction.text());
        writeString(out, extraction.unquotedText());
        writeSections(out, extraction.sections());
        writeOptional(out, extraction.language());
        writeMetadata(out, extraction.metadata());
        writeOptional(out, extraction.date().map(Instant::toString));
        writeLinks(out, extraction.links());
        out.writeBoolean(extraction.truncated());
    }

    private static Extraction readExtraction(DataInputStream in, Limits limits)
            throws IOException, ExtractionException {
        String mediaType = readString(in, LONGEST_LABEL);
        String title = readString(in, HtmlPage.LONGEST_TITLE);
        String text = readString(in, limits.textBytes());
        String unquotedText = readString(in, limits.textBytes() - text.length());
        List<Section> sections = readSections(in, text.length());
        Optional<String> language = readOptional(in, LONGEST_LABEL).flatMap(LanguageTags::languageOf);
        Metadata metadata = readMetadata(in, limits);
        Optional<Instant> date = readOptional(in, LONGEST_LABEL).map(Instant::parse);
        return new Extraction(
                mediaType,
                title,
                text,
                unquotedText,
                sections,
                language,
                metadata,
                date,
                readLinks(in, limits),
                in.readBoolean());
    }

    private static void writeSections(DataOutputStream out, List<Section> sections) throws IOException {
        out.writeInt(sections.size());
        for (Section section : sections) {
            out.writeInt(section.start());
            out.writeInt(section.end());
            out.writeInt(section.headings().size());
            for (String heading : section.headings()) {
                writeString(out, heading);
            }
            writeOptional(out, section.place().map(place -> place.kind().name()));
            writeString(out, section.place().map(Section.Place::name).orElse(""));
        }
    }

    private static List<Section> readSections(DataInputStream in, int textLength) throws IOException {
        List<Section> sections = new ArrayList<>();
        int end = 0;
        for (int left = readNumber(in, 0, Outline.MAX_SECTIONS); left > 0; left--) {
            int start = readNumber(in, end, textLength);
            end = readNumber(in, start, textLength);
            List<String> headings = new ArrayList<>();
            for (int levels = readNumber(in, 0, Outline.MAX_LEVEL); levels > 0; levels--) {
                headings.add(readString(in, Outline.LONGEST_NAME));
            }
            Optional<Section.Place.Kind> kind = readOptional(in, LONGEST_LABEL).map(Section.Place.Kind::valueOf);
            String name = readString(in, Outline.LONGEST_NAME);
            sections.add(new Section(start, end, headings, kind.map(known -> new Section.Place(known, name))));
        }
        return sections;
    }

    private static int readNumber(DataInputStream in, int min, int max) throws IOException {
        int number = in.readInt();
        if (number < min || number > max) {
            throw new IOException("the reply is malformed");
        }
        return number;
    }

    private static void writeMetadata(DataOutputStream out, Metadata metadata) throws IOException {
        for (Map.Entry<String, List<String>> entry : metadata.asMap().entrySet()) {
            for (String value : entry.getValue()) {
                out.writeBoolean(true);
                writeString(out, metadata.spellingOf(entry.getKey()));
                writeString(out, value);
            }
        }
        out.writeBoolean(false);
    }

    private static Metadata readMetadata(DataInputStream in, Limits limits) throws IOException, ExtractionException {
        MetaTags tags = new MetaTags(limits);
        long longest = MetaTags.mostCharacters(limits);
        while (in.readBoolean()) {
            tags.add(readString(in, longest), readString(in, longest));
        }
        return tags.toMetadata();
    }

    private static void writeLinks(DataOutputStream out, Links links) throws IOException {
        for (String target : links.targets()) {
            out.writeBoolean(true);
            writeString(out, target);
            writeString(out, links.texts().getOrDefault(target, ""));
        }
        out.writeBoolean(false);
        writeOptional(out, links.canonical());
        writeOptional(out, links.base());
        writeOptional(out, links.redirect());
        writeString(out, links.charset().name());
    }

    private static Links readLinks(DataInputStream in, Limits limits) throws IOException, ExtractionException {
        LinkSet targets = new LinkSet(limits);
        int longest = LinkSet.longest(limits);
        while (in.readBoolean()) {
            String target = readString(in, longest);
            targets.add(target);
            targets.describe(target, readString(in, LinkSet.LONGEST_TEXT));
        }
        Optional<String> canonical = readOptional(in, longest);
        Optional<String> base = readOptional(in, longest);
        Optional<String> redirect = readOptional(in, longest);
        return new Links(
                targets.toList(),
                targets.texts(),
                canonical,
                base,
                redirect,
                Charset.forName(readString(in, LONGEST_LABEL)));
    }

    private static void writeOptional(DataOutputStream out, Optional<String> text) throws IOException {
        out.writeBoolean(text.isPresent());
        if (text.isPresent()) {
            writeString(out, text.get());
        }
    }

    private static Optional<String> readOptional(DataInputStream in, long longest) throws IOException {
        return in.readBoolean() ? Optional.of(readString(in, longest)) : Optional.empty();
    }

    private static void writeString(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String readString(DataInputStream in, long longest) throws IOException {
        int length = in.readInt();
        if (length >= 0 && length <= longest * MOST_BYTES_PER_CHARACTER) {
            byte[] bytes = new byte[length];
            in.readFully(bytes);
            String text = new String(bytes, UTF_8);
            if (text.length() <= longest) {
                return text;
            }
        }
        throw new IOException("the reply is larger than the limits allow");
    }
}
