package dev.latchkey.search;

import dev.latchkey.access.Decision;
import dev.latchkey.authz.AuthzTable;
import dev.latchkey.index.SecureMatch;
import dev.latchkey.pattern.UrlPattern;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A row of the authorization table, with its patterns ready to be matched.
 *
 * @param number its position, from 1
 * @param asked the URLs that its rule is asked about
 * @param granting the URLs for which its rule may permit
 */
record CompiledRule(int number, AuthzTable.Row row, UrlPattern asked, UrlPattern granting) {
    static List<CompiledRule> allOf(AuthzTable table) {
        return IntStream.range(0, table.rows().size())
                .mapToObj(index -> of(index + 1, table.rows().get(index)))
                .toList();
    }

    private static CompiledRule of(int number, AuthzTable.Row row) {
        UrlPattern pattern = row.pattern().orElse(url -> true);
        return new CompiledRule(number, row, pattern, pattern.atLabelBoundary());
    }

    /** Whether the rule is asked about a document. */
    boolean appliesTo(SecureMatch document) {
        return (row.connector().isEmpty() || row.connector().equals(document.connector()))
                && asked.matches(document.url());
    }

    /** What the rule's answer means for a document. */
    Decision decisionOn(SecureMatch document, Map<String, Decision> answer) {
        Decision decision = answer.get(document.url());
        if (decision == null || (decision == Decision.PERMIT && !granting.matches(document.url()))) {
            return Decision.INDETERMINATE;
        }
        return decision;
    }

    /** Whether the rule could decide a document whose ACL does not. */
    boolean reachesBeyondAcls(SecureMatch document) {
        try {
            return row.rule().canDecideWithoutAcl(document.url()) && appliesTo(document);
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
