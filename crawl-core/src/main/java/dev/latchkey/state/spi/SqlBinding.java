package dev.latchkey.state.spi;

import dev.latchkey.state.Binding;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;

/** The binding, in the one row of the table {@code owner}. An empty id stands for no index. */
public final class SqlBinding implements Binding {

    private static final long BEFORE_ALL_COMMITS = -1;

    private final Database database;
    private final Sharing sharing;

    SqlBinding(Database database, Sharing sharing) {
        this.database = database;
        this.sharing = sharing;
    }

    /** Reads the position within a transaction. */
    public static Position position(Database database) throws SQLException {
        return database.first(
                        "SELECT index_id, commit_number, latest FROM owner, token",
                        row -> new Position(
                                Optional.of(row.text("index_id")).filter(id -> !id.isEmpty()),
                                row.number("commit_number"),
                                row.number("latest")))
                .orElseThrow();
    }

    /**
     * Tokens keep up with the clock, so that they also rise from a lost state to its successor. Transactions commit in the order of
     * their tokens, since each locks the row.
     */
    static long nextToken(Database database, long above) throws SQLException {
        return database.number("""
                UPDATE token SET latest = (
                  SELECT max(candidate) FROM (
                    SELECT token.latest + 1 AS candidate UNION ALL SELECT CAST(? AS BIGINT) + 1 UNION ALL SELECT %s) AS candidates)
                RETURNING latest
                """.formatted(database.engine().microsecondsNow()), above);
    }

    @Override
    public void join(String indexId) throws IOException {
        database.inTransaction(() -> {
            sharing.agreeOnIndex(indexId);
            return true;
        });
    }

    @Override
    public Position position() throws IOException {
        return database.inTransaction(() -> position(database));
    }

    @Override
    public long nextToken(long above) throws IOException {
        return database.inTransaction(() -> nextToken(database, above));
    }

    @Override
    public void bind(Optional<String> indexId, long commitNumber) throws IOException {
        database.inTransaction(() -> database.update(
                "UPDATE owner SET index_id = ?1, commit_number = ?2 WHERE index_id <> ?1 OR commit_number < ?2",
                indexId.orElse(""),
                commitNumber));
    }

    @Override
    public void rollBackTo(long commitNumber) throws IOException {
        database.inTransaction(() -> {
            database.update(
                    "DELETE FROM entry WHERE part IN ('HOST_ACL', 'SOURCE_ACL') AND status = 'REPLACED' AND token > ?",
                    commitNumber);
            return distrustAfter(commitNumber);
        });
    }

    @Override
    public void unbind() throws IOException {
        database.inTransaction(() -> forgetIndex("DELETE FROM entry WHERE part = 'DOCUMENT'"));
    }

    @Override
    public void clear() throws IOException {
        database.inTransaction(() -> forgetIndex("DELETE FROM entry"));
    }

    private boolean forgetIndex(String deleteEntries) throws SQLException {
        database.update(deleteEntries);
        database.update("UPDATE link SET has_copy = 0 WHERE has_copy = 1");
        database.update("UPDATE owner SET index_id = '', commit_number = 0");
        return distrustAfter(BEFORE_ALL_COMMITS);
    }

    private boolean distrustAfter(long commitNumber) throws SQLException {
        database.update(
                "UPDATE entry SET status = 'PENDING', token = 0, " + EntryRows.NO_CHECKSUMS
                        + " WHERE status = 'PENDING' OR (token > ? AND (status = 'STORED' OR (status = 'REPLACED' AND part <> 'DOCUMENT')))",
                commitNumber);
        database.update(
                "UPDATE link SET commit_number = 0, " + EntryRows.NO_CHECKSUMS + " WHERE commit_number > ?",
                commitNumber);
        database.update("UPDATE link SET version = NULL, " + LinkRows.DUE_AGAIN);
        database.update("UPDATE source SET checkpoint = NULL, last_checkpoint = NULL");
        database.update("DELETE FROM directory");
        return true;
    }
}
