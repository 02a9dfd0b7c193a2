package dev.latchkey.lucene;

import dev.latchkey.document.Document;
import dev.latchkey.lucene.spi.words.WordStarts;
import dev.latchkey.spi.RichestRun;
import dev.latchkey.spi.RichestRun.Bounds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.BytesRef;

/**
 * Where the pieces and the sections of a {@link LongText} are. It counts in words, as the postings do.
 *
 * @param offsets where each piece starts in the text, and then the text's length
 * @param positions the position of each piece's first word, and then the number of words
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record TextMap(int[] offsets, int[] positions, List<Bounds> sections, int unquotedLength) {
    private static final int PIECE_LENGTH = 4_096;

    /** Pieces are cut where a word starts. */
    static TextMap of(Document document) {
        WordStarts words = new WordStarts(document.text());
        int length = document.text().length();
        int[] offsets = IntStream.concat(
                        IntStream.iterate(
                                0,
                                start -> start < length,
                                start -> words.offsetOf(words.positionFrom(start + PIECE_LENGTH))),
                        IntStream.of(length))
                .toArray();
        List<Bounds> sections = RichestRun.boundsOf(document).stream()
                .map(section -> new Bounds(
                        words.positionFrom(section.start()),
                        words.positionFrom(section.headingEnd()),
                        words.positionFrom(section.end())))
                .toList();
        return new TextMap(
                offsets,
                Arrays.stream(offsets).map(words::positionFrom).toArray(),
                sections,
                document.unquotedText().length());
    }

    static TextMap decode(BytesRef stored) {
        ByteArrayDataInput in = new ByteArrayDataInput(stored.bytes, stored.offset, stored.length);
        int[] offsets = readRising(in);
        int[] positions = readRising(in);
        List<Bounds> sections = new ArrayList<>();
        int end = 0;
        for (int left = in.readVInt(); left > 0; left--) {
            int start = end + in.readVInt();
            end = start + in.readVInt();
            sections.add(new Bounds(start, start + in.readVInt(), end));
        }
        return new TextMap(offsets, positions, sections, in.readVInt());
    }

    BytesRef encode() throws IOException {
        ByteBuffersDataOutput out = new ByteBuffersDataOutput();
        writeRising(offsets, out);
        writeRising(positions, out);
        out.writeVInt(sections.size());
        int end = 0;
        for (Bounds section : sections) {
            out.writeVInt(section.start() - end);
            out.writeVInt(section.end() - section.start());
            out.writeVInt(section.headingEnd() - section.start());
            end = section.end();
        }
        out.writeVInt(unquotedLength);
        return new BytesRef(out.toArrayCopy());
    }

    int pieces() {
        return offsets.length - 1;
    }

    int length() {
        return offsets[pieces()];
    }

    int words() {
        return positions[pieces()];
    }

    int pieceAtOffset(int offset) {
        return pieceAt(offset, offsets);
    }

    int pieceAtPosition(int position) {
        return pieceAt(position, positions);
    }

    /** A place before or after the text is in its first or last piece. */
    private int pieceAt(int place, int[] starts) {
        int found = Arrays.binarySearch(starts, 0, pieces(), place);
        return Math.max(0, found < 0 ? -found - 2 : found);
    }

    private static void writeRising(int[] values, DataOutput out) throws IOException {
        out.writeVInt(values.length);
        for (int index = 0; index < values.length; index++) {
            out.writeVInt(values[index] - (index == 0 ? 0 : values[index - 1]));
        }
    }

    private static int[] readRising(ByteArrayDataInput in) {
        int[] values = new int[in.readVInt()];
        for (int index = 0; index < values.length; index++) {
            values[index] = in.readVInt() + (index == 0 ? 0 : values[index - 1]);
        }
        return values;
    }
}
