package dev.latchkey.serve.frontend;

import dev.latchkey.pattern.spi.ListText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Text with one entry on each line, as all of a front end's files have. */
final class EntryLines {
    /** A line that is not blank, counted from 1. */
    record Line(int number, String text) {}

    private EntryLines() {}

    /**
     * Reads a file in UTF-8, or in the encoding that its byte-order mark names, and refuses all of it for one bad line.
     *
     * @param parser takes the text, and whom to tell of each bad line
     */
    static <T> T readStrictly(Path file, BiFunction<String, Consumer<String>, T> parser) throws IOException {
        return parser.apply(ListText.read(file), fault -> {
            throw new IllegalArgumentException(file + ", " + fault);
        });
    }

    static List<Line> of(String text) {
        List<String> all = ListText.lines(text);
        return IntStream.range(0, all.size())
                .mapToObj(index -> new Line(index + 1, all.get(index)))
                .filter(line -> !line.text().isEmpty())
                .toList();
    }

    /** What a reader makes of each line. A line for which it throws {@link IllegalArgumentException} is a fault. */
    static <T> List<T> parse(List<Line> lines, Function<String, Optional<T>> reader, Consumer<String> faults) {
        List<T> entries = new ArrayList<>();
        for (Line line : lines) {
            try {
                reader.apply(line.text()).ifPresent(entries::add);
            } catch (IllegalArgumentException e) {
                faults.accept("line " + line.number() + ": " + e.getMessage());
            }
        }
        return entries;
    }
}
