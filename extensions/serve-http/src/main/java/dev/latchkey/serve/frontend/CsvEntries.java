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
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads CSV as people and spreadsheets save it: with any usual separator, and perhaps a title, a header, comments and empty cells.
 * Each line is read by itself, so that one stray quotation mark cannot swallow those after it.
 *
 * @param headings what a header may call each column, in the order that the columns have without one
 * @param reader makes an entry of a row, or throws {@link IllegalArgumentException}
 */
record CsvEntries<T>(List<Pattern> headings, Function<Row, T> reader) {
    private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");
    private static final int MAX_LINES_TO_HEADER = 5;

    /** A comment, or Excel's note of the separator. A query may start with a {@code #} too, but then no space follows. */
    private static final Pattern NO_ROW = Pattern.compile("(?i)\"?(?:#(?:[\\s#].*|[^,;\t|]*)|sep=.?)\"?");

    private static final Pattern SPACE_BEFORE_QUOTE = Pattern.compile("(?<=[,;|]) +(?=\"[^,;|\"])");

    /** A line's cells, with the blanks around them, and without the empty ones at its end. */
    record Row(List<String> cells, String separator) {}

    private record Reading<T>(List<T> entries, List<String> faults, long separatorsBeforeText) {}

    /** It takes the separator that gives the most entries. Of equals, one that no space follows is less likely to be punctuation. */
    List<T> parse(String text, Consumer<String> faults) {
        List<Line> lines = EntryLines.of(text).stream()
                .filter(line -> !NO_ROW.matcher(line.text()).matches())
                .toList();
        Reading<T> best = Collections.max(
                SEPARATORS.stream().map(separator -> read(lines, separator)).toList(),
                Comparator.<Reading<T>>comparingInt(reading -> reading.entries().size())
                        .thenComparingLong(Reading::separatorsBeforeText));
        best.faults().forEach(faults);
        return best.entries();
    }

    private Reading<T> read(List<Line> lines, String separator) {
        OptionalInt header = headerAmong(lines, separator);
        List<String> names = header.isPresent() ? namesIn(lines.get(header.getAsInt()), separator) : List.of();
        List<Integer> columns = columnsAmong(names);
        boolean namesAll = columns.size() == headings.size();
        List<String> faults = new ArrayList<>();
        List<T> entries = entriesIn(
                lines.subList(header.orElse(-1) + 1, lines.size()),
                separator,
                cells -> namesAll ? picked(columns, names.size(), cells) : cells,
                faults::add);
        long beforeText = lines.stream()
                .mapToLong(line -> StringUtils.countMatches(line.text(), separator)
                        - StringUtils.countMatches(line.text(), separator + ' '))
                .sum();
        return new Reading<>(entries, faults, beforeText);
    }

    /** A header names at least two columns, has no URL, and stands above every entry. What stands above it is a title. */
    private OptionalInt headerAmong(List<Line> lines, String separator) {
        for (int index = 0; index < Math.min(lines.size(), MAX_LINES_TO_HEADER); index++) {
            Line line = lines.get(index);
            if (line.text().contains("://")) {
                break;
            }
            if (columnsAmong(namesIn(line, separator)).size() >= 2) {
                return OptionalInt.of(index);
            }
            if (!entriesIn(List.of(line), separator, cells -> cells, fault -> {})
                    .isEmpty()) {
                break;
            }
        }
        return OptionalInt.empty();
    }

    private List<T> entriesIn(
            List<Line> lines, String separator, UnaryOperator<List<String>> inOrder, Consumer<String> faults) {
        return EntryLines.parse(
                lines,
                line -> Optional.of(cellsOf(line, separator))
                        .filter(cells -> !cells.isEmpty())
                        .map(cells -> reader.apply(new Row(inOrder.apply(cells), separator))),
                faults);
    }

    private static List<String> namesIn(Line header, String separator) {
        return Stream.of(StringUtils.splitPreserveAllTokens(
                        StringUtils.stripEnd(header.text().replace("\"", ""), separator), separator))
                .map(ListText::strip)
                .toList();
    }

    /** For each heading that is among some names, its place. */
    private List<Integer> columnsAmong(List<String> names) {
        return headings.stream()
                .flatMap(heading -> IntStream.range(0, names.size())
                        .filter(place -> heading.matcher(names.get(place)).matches())
                        .limit(1)
                        .boxed())
                .distinct()
                .toList();
    }

    /** The named columns in their usual order, and then any cells that the header has no column for. */
    private static List<String> picked(List<Integer> columns, int width, List<String> cells) {
        return Stream.concat(
                        columns.stream().map(place -> place < cells.size() ? cells.get(place) : ""),
                        cells.stream().skip(width))
                .toList();
    }

    private static List<String> cellsOf(String line, String separator) {
        CSVFormat dialect = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setTrailingData(true)
                .get();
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
