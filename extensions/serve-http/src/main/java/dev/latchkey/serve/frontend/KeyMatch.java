package dev.latchkey.serve.frontend;

import dev.latchkey.pattern.spi.ListText;
import dev.latchkey.spi.Keywords;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A link that is shown above the hits of some queries. Its page need not be in the index.
 *
 * @param terms the words that set it off, in any case and with or without accents
 * @param url a web address
 * @param title plain text; perhaps empty
 */
public record KeyMatch(String terms, Type type, String url, String title) {
    private static final Pattern STARTS_WITH_HOST = Pattern.compile("[\\w-]+(\\.[\\w-]+)+(:\\d+)?([/?#].*)?");
    private static final int COLUMNS = 4;

    /** How a query must hold the terms. Its operators and excluded words do not count. */
    public enum Type {
        /** Every word, anywhere. */
        KEYWORD,
        /** The words in their order, with nothing between them. */
        PHRASE,
        /** The words in their order, and no other. */
        EXACT
    }

    /** Checks that the terms hold a word, and that a browser can follow the URL. */
    public KeyMatch {
        Keywords.check(terms);
        if (Url.parse(url).filter(Url::isWeb).isEmpty()) {
            throw new IllegalArgumentException("a KeyMatch needs a URL that starts with http:// or https://");
        }
    }

    /**
     * The KeyMatches in a CSV file with the columns terms, type, URL and title.
     *
     * @throws IOException if the file cannot be read, or is neither UTF-8 nor marked with its encoding
     * @throws IllegalArgumentException with the line and cause, for a line that is no KeyMatch
     */
    public static List<KeyMatch> read(Path file) throws IOException {
        return EntryLines.readStrictly(file, KeyMatch::parse);
    }

    /** The same for a text. Each line that is no KeyMatch is left out, and {@code faults} is told its number and why. */
    public static List<KeyMatch> parse(String csv, Consumer<String> faults) {
        return new CsvEntries<>(KeyMatch::ofRow, KeyMatch::isHeader).parse(csv, faults);
    }

    private static KeyMatch ofRow(List<String> row) {
        List<String> cells = row.stream().map(ListText::strip).toList();
        if (cells.size() < COLUMNS - 1) {
            throw new IllegalArgumentException("a KeyMatch has the columns terms, type, URL and title");
        }
        Type type = typeNamed(cells.get(1))
                .orElseThrow(() -> new IllegalArgumentException(
                        "its second column must be KeywordMatch, PhraseMatch or ExactMatch"));
        String url = cells.get(2);
        return new KeyMatch(
                cells.get(0), type, STARTS_WITH_HOST.matcher(url).matches() ? "http://" + url : url, titleIn(row));
    }

    /** A comma that a space follows is taken for part of the title. Any other could as well be part of the URL. */
    private static String titleIn(List<String> row) {
        if (!row.stream().skip(COLUMNS).allMatch(cell -> cell.startsWith(" "))) {
            throw new IllegalArgumentException(
                    "it has more than four columns: put quotation marks around a URL or title with a comma");
        }
        return ListText.strip(String.join(",", row.subList(COLUMNS - 1, row.size())));
    }

    private static boolean isHeader(List<String> cells) {
        return cells.size() >= COLUMNS - 1
                && typeNamed(cells.get(1)).isEmpty()
                && cells.stream().noneMatch(cell -> cell.contains(".") || cell.contains("://"));
    }

    private static Optional<Type> typeNamed(String written) {
        String name = written.replaceAll("(?i)match|[\\s_-]", "");
        return Stream.of(Type.values())
                .filter(type -> type.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
