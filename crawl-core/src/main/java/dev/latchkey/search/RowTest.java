package dev.latchkey.search;

import dev.latchkey.access.Decision;
import dev.latchkey.authz.AuthzTable;
import dev.latchkey.authz.Candidate;
import dev.latchkey.pattern.UrlPattern;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A row of the table, ready to be put to documents.
 *
 * @param number its position, from 1
 * @param asked the URLs that its rule is asked about
 * @param granting the URLs for which its rule may permit
 */
record RowTest(int number, AuthzTable.Row row, UrlPattern asked, UrlPattern granting) {
    static List<RowTest> allOf(AuthzTable table) {
        return IntStream.range(0, table.rows().size())
                .mapToObj(index -> of(index + 1, table.rows().get(index)))
                .toList();
    }

    private static RowTest of(int number, AuthzTable.Row row) {
        UrlPattern pattern = row.pattern().orElse(url -> true);
        return new RowTest(number, row, pattern, pattern.atLabelBoundary());
    }

    /** What the rule's answer means for a document. */
    Decision decisionOn(Candidate document, Map<String, Decision> answer) {
        Decision decision = answer.get(document.url());
        if (decision == null || (decision == Decision.PERMIT && !granting.matches(document.url()))) {
            return Decision.INDETERMINATE;
        }
        return decision;
    }

    boolean reachesBeyondAcls(String url) {
        try {
            return row.rule().canDecideWithoutAcl(url) && asked.matches(url);
        } catch (RuntimeException e) {
            // A search reports that failure itself.
            return true;
        }
    }

    @Override
    public String toString() {
        return "row " + number + " (" + row + ")";
    }
}
