package dev.latchkey.extract;

import dev.latchkey.document.Section.Place;
import dev.latchkey.extract.spi.Ocr;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Asks a child JVM for the words in a file's pictures.
 *
 * @param scanner the name of the class that does it
 * @param pagesWithText those that need no scan
 * @param lastPage the last that may need one
 */
record ScanOrder(
        String scanner, List<String> settings, Duration timeLimit, NavigableSet<Integer> pagesWithText, int lastPage) {
    /** The order for what an extraction lacks. Empty if it lacks nothing that the engine can find. */
    static Optional<ScanOrder> toComplete(Extraction extraction, Ocr ocr) {
        if (!ocr.reads(extraction.mediaType())) {
            return Optional.empty();
        }
        NavigableSet<Integer> withText = new TreeSet<>();
        extraction
                .sections()
                .forEach(section -> section.place().flatMap(ScanOrder::pageAt).ifPresent(withText::add));
        // Of the pages after a cut, it is not known whether they have text.
        boolean isCut = !withText.isEmpty()
                && (extraction.truncated() || extraction.sections().size() == Outline.MAX_SECTIONS);
        int lastPage = isCut
                ? withText.last()
                : extraction.metadata().first("pages").map(NumberUtils::toInt).orElse(Integer.MAX_VALUE);
        return Optional.of(new ScanOrder(ocr.scanner().getName(), ocr.settings(), ocr.timeLimit(), withText, lastPage))
                .filter(order -> withText.size() < lastPage);
    }

    /** The number of a place that is a page. */
    static Optional<Integer> pageAt(Place place) {
        return place.kind() == Place.Kind.PAGE ? Optional.of(NumberUtils.toInt(place.name())) : Optional.empty();
    }

    static ScanOrder readFrom(DataInputStream in) throws IOException {
        String scanner = in.readUTF();
        List<String> settings = Hints.readList(in);
        Duration timeLimit = Duration.ofMillis(in.readLong());
        NavigableSet<Integer> withText = new TreeSet<>();
        for (int left = in.readInt(); left > 0; left--) {
            withText.add(in.readInt());
        }
        return new ScanOrder(scanner, settings, timeLimit, withText, in.readInt());
    }

    boolean wants(int page) {
        return page <= lastPage && !pagesWithText.contains(page);
    }

    void writeTo(DataOutputStream out) throws IOException {
        out.writeUTF(scanner);
        Hints.writeList(out, settings);
        out.writeLong(timeLimit.toMillis());
        out.writeInt(pagesWithText.size());
        for (int page : pagesWithText) {
            out.writeInt(page);
        }
        out.writeInt(lastPage);
    }
}
