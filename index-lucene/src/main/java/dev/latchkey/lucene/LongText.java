package dev.latchkey.lucene;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import dev.latchkey.lucene.spi.DocumentSource;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.StoredFields;

/**
 * A text that is stored in pieces, so that a hit need not read all of it. The Lucene document of its record is followed by one for the
 * <i>cover</i>, which is what a hit shows besides the text, and by one for each piece. Each stores a small document of its own. Lucene
 * keeps such a block together in every merge, and deletes it as one, since all have the record's key.
 */
final class LongText {
    /** A shorter text is scanned in about the time that finding its pieces would take. */
    private static final int MIN_LENGTH = 32_768;

    private final Url url;
    private final Location record;
    private final StoredFields stored;

    LongText(Url url, Location record) throws IOException {
        this.url = url;
        this.record = record;
        this.stored = record.segment().storedFields();
    }

    static boolean isLong(Document document) {
        return document.text().length() >= MIN_LENGTH;
    }

    /** The stored fields of the Lucene documents that follow the record's. */
    static List<List<IndexableField>> followersOf(Document document, Optional<String> language, TextMap map)
            throws IOException {
        List<List<IndexableField>> followers = new ArrayList<>();
        followers.add(fieldsOf(document.toBuilder()
                .text("", List.of())
                .unquotedText("")
                .links(List.of())
                .own(Optional.empty())
                .language(language)
                .build()));
        List<Section> sections = document.sections();
        for (int piece = 0; piece < map.pieces(); piece++) {
            int start = map.offsets()[piece];
            int end = map.offsets()[piece + 1];
            List<Section> within = sections.stream()
                    .takeWhile(section -> section.start() < end)
                    .toList();
            followers.add(fieldsOf(Document.builder(document.url(), Access.SECURE)
                    .text(
                            document.text().substring(start, end),
                            within.stream()
                                    .map(section -> moved(
                                            section,
                                            Math.max(0, section.start() - start),
                                            Math.min(end, section.end()) - start))
                                    .toList())
                    .build()));
            int ended = (int)
                    within.stream().filter(section -> section.end() <= end).count();
            sections = sections.subList(ended, sections.size());
        }
        return followers;
    }

    String text(int pieces) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int piece = 0; piece < pieces; piece++) {
            text.append(piece(piece).text());
        }
        return text.toString();
    }

    Document cover() throws IOException {
        return follower(1);
    }

    /** The cover with the text and the sections of some pieces, the last included. */
    Document.Builder stretch(Document cover, int first, int last) throws IOException {
        StringBuilder text = new StringBuilder();
        List<Section> sections = new ArrayList<>();
        for (int number = first; number <= last; number++) {
            Document piece = piece(number);
            for (Section section : piece.sections()) {
                append(moved(section, text.length() + section.start(), text.length() + section.end()), sections);
            }
            text.append(piece.text());
        }
        return cover.toBuilder().text(text.toString(), sections);
    }

    /** Joins the two parts of a section that was cut. */
    private static void append(Section next, List<Section> sections) {
        int last = sections.size() - 1;
        if (last >= 0
                && moved(sections.get(last), sections.get(last).end(), next.end())
                        .equals(next)) {
            sections.set(last, moved(next, sections.get(last).start(), next.end()));
        } else {
            sections.add(next);
        }
    }

    private Document piece(int number) throws IOException {
        return follower(2 + number);
    }

    private Document follower(int distance) throws IOException {

        return DocumentSource.decode(
                url,
                Access.SECURE,
                StoredValues.read(url, stored, record.doc() + distance).source());
    }

    private static List<IndexableField> fieldsOf(Document document) throws IOException {
        return new StoredValues(
                        Map.of(Fields.SOURCE, DocumentSource.encode(document).whole()))
                .fields(document.url());
    }

    private static Section moved(Section section, int start, int end) {
        return new Section(start, end, section.headings(), section.place());
    }
}
