package dev.latchkey.serve.frontend;

import dev.latchkey.pattern.spi.ListText;
import dev.latchkey.spi.Keywords;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Another query that is offered beside the hits, and does not change them.
 *
 * @param terms the whole query that it is offered for, in any case and with or without accents
 * @param query what is offered
 */
public record RelatedQuery(String terms, String query) {
    private static final List<Pattern> HEADINGS = List.of(
            Pattern.compile("(?i)(search.?)?(terms?|quer(y|ies)|keywords?|words?)"),
            Pattern.compile("(?i)(related|suggested)(.?(quer(y|ies)|search(es)?|terms?))?|synonyms?|suggestions?"));

    /** Checks that each holds a word. */
    public RelatedQuery {
        Keywords.check(terms);
        Keywords.check(query);
    }

    /**
     * The related queries in a CSV file with the columns terms and related query.
     *
     * @throws IOException if the file cannot be read, or is neither UTF-8 nor marked with its encoding
     * @throws IllegalArgumentException with the line and cause, for a line that is no related query
     */
    public static List<RelatedQuery> read(Path file) throws IOException {
        return EntryLines.readStrictly(file, RelatedQuery::parse);
    }

    /** The same for a text. Each line that is no related query is left out, and {@code faults} is told its number and why. */
    public static List<RelatedQuery> parse(String csv, Consumer<String> faults) {
        return new CsvEntries<>(HEADINGS, RelatedQuery::ofRow).parse(csv, faults);
    }

    private static RelatedQuery ofRow(CsvEntries.Row row) {
        List<String> cells = row.cells();
        if (cells.size() != 2) {
            throw new IllegalArgumentException(
                    "a related query has two columns, the terms and the query: put quotation marks around one with a comma");
        }
        return new RelatedQuery(ListText.strip(cells.get(0)), ListText.strip(cells.get(1)));
    }
}
