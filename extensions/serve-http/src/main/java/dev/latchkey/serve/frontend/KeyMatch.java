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
    /** A name such as {@code leave.pdf} is no host, so a slash or {@code www} must tell. */
    private static final Pattern STARTS_WITH_HOST = Pattern.compile("www\\.\\S+|[\\w-]+(\\.[\\w-]+)+(:\\d+)?/.*");

    private static final List<Pattern> HEADINGS = Stream.of(
                    "(search.?)?(terms?|quer(y|ies)|keywords?|words?)",
                    "(.*match.?)?typ.*|terms? occur.*",
                    "url.*|link|address",
                    "tit(le|el|re).*|description")
            .map(heading -> Pattern.compile(heading, Pattern.CASE_INSENSITIVE))
            .toList();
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
        return new CsvEntries<>(HEADINGS, KeyMatch::ofRow).parse(csv, faults);
    }

    private static KeyMatch ofRow(CsvEntries.Row row) {
        List<String> cells = row.cells().stream().map(ListText::strip).toList();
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

    /** A separator that a space follows is taken for part of the title. Any other could as well be part of the URL. */
    private static String titleIn(CsvEntries.Row row) {
        List<String> cells = row.cells();
        if (!cells.stream().skip(COLUMNS).allMatch(cell -> cell.startsWith(" "))) {
            throw new IllegalArgumentException(
                    "it has more than four columns: name them all in a header, or put quotation marks around a URL or title with a comma");
        }
        return ListText.strip(String.join(row.separator(), cells.subList(COLUMNS - 1, cells.size())));
    }

    private static Optional<Type> typeNamed(String written) {
        String name = written.replaceAll("(?i)match|[\\s_-]", "");
        return Stream.of(Type.values())
                .filter(type -> type.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
