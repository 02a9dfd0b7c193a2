package dev.latchkey.serve.frontend;

import dev.latchkey.pattern.spi.ListText;
import dev.latchkey.serve.frontend.EntryLines.Line;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/**
 * Reads CSV as people and spreadsheets save it: with any usual separator, and perhaps a title, a header, comments and empty cells.
 * Each line is read by itself, so that one stray quotation mark cannot swallow those after it.
 *
 * @param reader makes an entry of a row's cells, or throws {@link IllegalArgumentException}
 * @param isHeader whether a row's cells name the columns
 */
record CsvEntries<T>(Function<List<String>, T> reader, Predicate<List<String>> isHeader) {
    private static final List<CSVFormat> DIALECTS = Stream.of(',', ';', '\t', '|')
            .map(separator -> CSVFormat.DEFAULT
                    .builder()
                    .setDelimiter(separator)
                    .setTrailingData(true)
                    .get())
            .toList();

    /** A comment, or Excel's note of the separator. A query may start with a {@code #} too, but then no space follows. */
    private static final Pattern NO_ROW = Pattern.compile("(?i)\"?(?:#(?:[\\s#].*|[^,;\t|]*)|sep=.?)\"?");

    private static final Pattern SPACE_BEFORE_QUOTE = Pattern.compile("(?<=[,;|]) +(?=\"[^,;|\"])");

    List<T> parse(String text, Consumer<String> faults) {
        List<Line> lines = EntryLines.of(text).stream()
                .filter(line -> !NO_ROW.matcher(line.text()).matches())
                .toList();
        CSVFormat dialect = Collections.max(
                DIALECTS,
                Comparator.comparingLong(candidate ->
                        lines.stream().filter(line -> isEntry(line, candidate)).count()));
        return EntryLines.parse(belowHeader(lines, dialect), line -> entryOf(line, dialect), faults);
    }

    private List<Line> belowHeader(List<Line> lines, CSVFormat dialect) {
        for (int index = 0; index < lines.size(); index++) {
            Line line = lines.get(index);
            if (passes(() -> isHeader.test(cellsOf(line.text(), dialect)))) {
                return lines.subList(index + 1, lines.size());
            }
            if (isEntry(line, dialect)) {
                break;
            }
        }
        return lines;
    }

    private boolean isEntry(Line line, CSVFormat dialect) {
        return passes(() -> entryOf(line.text(), dialect).isPresent());
    }

    private static boolean passes(BooleanSupplier test) {
        try {
            return test.getAsBoolean();
        } catch (IllegalArgumentException unreadable) {
            return false;
        }
    }

    private Optional<T> entryOf(String line, CSVFormat dialect) {
        return Optional.of(cellsOf(line, dialect))
                .filter(cells -> !cells.isEmpty())
                .map(reader);
    }

    /** Without the empty cells at its end. The others keep the blanks around them. */
    private static List<String> cellsOf(String line, CSVFormat dialect) {
        try (CSVParser parser = CSVParser.parse(SPACE_BEFORE_QUOTE.matcher(line).replaceAll(""), dialect)) {
            List<String> cells = new ArrayList<>(parser.getRecords().get(0).toList());
            while (!cells.isEmpty()
                    && ListText.strip(cells.get(cells.size() - 1)).isEmpty()) {
                cells.remove(cells.size() - 1);
            }
            return cells;
        } catch (IOException | UncheckedIOException e) {
            throw new IllegalArgumentException("a quotation mark is not closed on this line", e);
        }
    }
}
