package dev.latchkey.report;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/**
 * What was searched for in some days. Its texts come from searchers: escape them before you write them anywhere.
 *
 * @param queries all searches, by their query
 * @param queriesWithoutHit those that showed their searcher nothing
 * @param clicks the clicks on hits, by query and link
 */
public record SearchReport(Table queries, Table queriesWithoutHit, Table clicks) {
    /**
     * The commonest events of a kind.
     *
     * @param total how many there were, whether they have a row or not
     * @param rows the commonest first
     */
    public record Table(long total, List<Row> rows) {
        /** Copies the list. */
        public Table {
            rows = List.copyOf(rows);
        }

        /** Writes the rows as CSV in UTF-8, in which a spreadsheet takes nothing for a formula. The stream stays open. */
        public void writeCsv(OutputStream out) throws IOException {
            ReportCsv.write(rows, out);
        }
    }

    /**
     * One query, or one link that was clicked after a query.
     *
     * @param query with single spaces, and in lower case but for {@code OR} and {@code AND}
     * @param link what was clicked, in the table of clicks
     * @param users up to ten of those who did it, if names are {@linkplain SearchReports.Builder#keepUserNames() kept}
     */
    public record Row(String query, Optional<String> link, long count, List<String> users) {
        /** Copies the list. */
        public Row {
            users = List.copyOf(users);
        }
    }
}
