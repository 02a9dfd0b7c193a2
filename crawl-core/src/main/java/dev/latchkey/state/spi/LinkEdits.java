package dev.latchkey.state.spi;

import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.state.Link;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Applies what claims and sitemaps say of the crawl's links. */
final class LinkEdits {
    // The values of the column "again", which is otherwise zero. A visit that is under way has not seen an edit, so its
    // copy stays in doubt, and most edits make the page due again at once.
    static final int AGAIN_AT_ONCE = 1;
    private static final int AGAIN_WHEN_DUE = 2;

    private static final String AGAIN = "again = CASE WHEN taken = 0 THEN 0 ELSE %d END".formatted(AGAIN_AT_ONCE);

    private static final String DOUBT = "UPDATE link SET " + LinkRows.DOUBT + ", " + AGAIN;

    private static final String DOUBT_UNTIL_DUE = "UPDATE link SET " + LinkRows.DOUBT
            + ", again = CASE WHEN taken <> 0 AND again = 0 THEN %d ELSE again END".formatted(AGAIN_WHEN_DUE);

    private static final String OUTCOME = DOUBT
            + ", outcome = ?2, cause_code = ?3, topic = ?4, visits = ?5 || CASE visits WHEN '' THEN '' ELSE ?6 END || visits"
            + " WHERE has_copy = 1 AND cause_code <> ?3 AND ";

    private static final String REDATE =
            DOUBT + ", last_modified = ?2, due = CASE WHEN due > 0 AND due < ?3 THEN 0 ELSE due END"
                    + " WHERE coalesce(last_modified, -1) < ?2 AND ";

    private LinkEdits() {}

    /** Has the known pages among some links read again, if they come with a later date. */
    static void redate(Database database, Collection<Link> links) throws SQLException {
        database.updateAll(
                REDATE + LinkRows.isPageAtUrl(database),
                links.stream().filter(link -> link.lastModified().isPresent()).toList(),
                link -> Database.values(
                        link.url().toString(), link.lastModified().orElseThrow().toEpochMilli(), LinkRows.NEVER));
    }

    static void apply(Database database, List<LedgerEdit> edits) throws SQLException {
        List<Link> links = new ArrayList<>();
        String isPage = LinkRows.isPageAtUrl(database);
        Batches batches = new Batches(database);
        for (LedgerEdit edit : edits) {
            if (edit instanceof LedgerEdit.Queue queue) {
                links.add(queue.link());
            } else if (edit instanceof LedgerEdit.Revisit revisit) {
                batches.add(
                        statementFor(revisit.need()) + " WHERE " + isPage,
                        revisit.url().toString());
            } else if (edit instanceof LedgerEdit.Redact redact) {
                redact(redact.url().toString(), isPage, batches);
            } else if (edit instanceof LedgerEdit.Outcome outcome) {
                KnownUrl.PastVisit visit = outcome.visit();
                batches.add(
                        OUTCOME + isPage,
                        outcome.url().toString(),
                        visit.outcome(),
                        outcome.causeCode().name(),
                        LinkRows.topic(visit.cause()),
                        LinkRows.line(visit),
                        "\n");
            }
        }
        List<Link> added = LinkRows.insertUncounted(database, links, LinkRows.AT_ONCE);
        batches.run();
        new Summary(database).addPagesAmong(added);
    }

    private static String statementFor(LedgerEdit.Revisit.Need need) {
        return switch (need) {
            case SOON -> "UPDATE link SET due = CASE WHEN due > 0 THEN 0 ELSE due END, " + AGAIN;
            case HURRY -> "UPDATE link SET due = -1, " + AGAIN;
            case REREAD -> DOUBT + ", due = -1";
            case REREAD_WHEN_DUE -> DOUBT_UNTIL_DUE;
            case ADOPT -> DOUBT + ", due = -1, has_copy = 1";
        };
    }

    private static void redact(String url, String isPage, Batches batches) {
        batches.add("UPDATE entry SET metadata = '', display_url = NULL, page_date = NULL WHERE name = ?1", url);
        batches.add(DOUBT + ", visits = '', topic = '', outcome = NULL, cause_code = 'NONE' WHERE " + isPage, url);
    }
}
