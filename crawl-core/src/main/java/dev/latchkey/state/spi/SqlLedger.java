package dev.latchkey.state.spi;

import dev.latchkey.access.Principal;
import dev.latchkey.source.DirectoryConnector;
import dev.latchkey.source.Source;
import dev.latchkey.state.Lease;
import dev.latchkey.state.LeaseLostException;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ledger's tables in the crawl state. */
final class SqlLedger implements Ledger {
    private static final long MAX_BYTES_AT_ONCE = 10_000_000;
    private static final int ROWS_PER_STEP = 1_000;

    private static final String OLDER_THAN = """
            SELECT entry.* FROM entry JOIN (
              SELECT id, late, sum(size) OVER (ORDER BY late, id) - size AS earlier FROM (
                SELECT id, part IN ('SOURCE_ACL', 'HOST_ACL', 'GROUP') AS late, octet_length(name) + octet_length(metadata) AS size
                FROM entry WHERE source = ? AND pass < ? ORDER BY late LIMIT ?) AS sized) AS summed USING (id)
            WHERE earlier < ? ORDER BY late, id
            """;

    /** It steps through the index from source to source, and so does not read every entry. */
    private static final String SOURCES = """
            WITH RECURSIVE known (name) AS (
              SELECT min(source) FROM entry UNION ALL
              SELECT (SELECT min(source) FROM entry WHERE source > known.name) FROM known WHERE known.name IS NOT NULL)
            SELECT name FROM known WHERE EXISTS (SELECT 1 FROM entry WHERE source = known.name AND withheld = 0)
            """;

    private static final String SAVE_PROGRESS = """
            INSERT INTO source (name, pass, in_full_pass, checkpoint, last_checkpoint, last_full_pass, last_pass, paused_until)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (name) DO UPDATE SET
              pass = ?2, in_full_pass = ?3, checkpoint = ?4, last_checkpoint = ?5, last_full_pass = ?6, last_pass = ?7, paused_until = ?8
            """;

    private record Numbered(long id, Entry entry) {}

    private final Database database;
    private final Sharing sharing;
    private final EntryRows entries;

    /** A crawl asks about every URL, and most crawls have no entries at all. Only a process that is alone can know. */
    private volatile boolean empty;

    SqlLedger(Database database, Sharing sharing) throws IOException {
        this.database = database;
        this.sharing = sharing;
        this.entries = new EntryRows(database);
        this.empty = sharing.leases().isEmpty() && !database.inTransaction(() -> database.finds("SELECT 1 FROM entry"));
    }

    @Override
    public List<Entry> find(Url url) throws IOException {
        return find("SELECT * FROM entry WHERE name = ? AND part <> 'GROUP'", url.toString());
    }

    @Override
    public List<Entry> findAclsWithQuery(Url url) throws IOException {
        if (empty) {
            return List.of();
        }
        String sql = "SELECT * FROM entry WHERE part = 'SOURCE_ACL' AND " + Schema.startOfName(database.engine())
                + " BETWEEN substr(?1, 1, %1$d) AND substr(?2, 1, %1$d)".formatted(Schema.SORTED_NAME_LENGTH)
                + " AND substr(name, 1, length(?1)) = ?1";
        // The at sign is the next character after the question mark.
        return database.read(() -> database.all(sql, EntryRows::read, url + "?", url + "@"));
    }

    @Override
    public List<Entry> find(Principal group) throws IOException {
        return find("SELECT * FROM entry WHERE name = ? AND part = 'GROUP'", EntryRows.nameOf(group));
    }

    @Override
    public long claim(Optional<Lease> lease, List<LedgerEdit> edits) throws IOException {
        List<LedgerEdit.OfEntry> ofEntries = edits.stream()
                .filter(LedgerEdit.OfEntry.class::isInstance)
                .map(LedgerEdit.OfEntry.class::cast)
                .toList();
        empty &= ofEntries.isEmpty();
        return holding(lease, () -> {
            long token = SqlBinding.nextToken(database, 0);
            entries.edit(ofEntries, token);
            LinkEdits.apply(database, edits);
            return token;
        });
    }

    @Override
    public void confirm(Collection<Long> tokens, long commitNumber) throws IOException {
        String claimed = "token = ?1 AND " + EntryRows.UNCONFIRMED;
        database.inTransaction(() -> {
            database.updateAll(
                    "DELETE FROM entry WHERE " + claimed + " AND status = 'WITHDRAWN'", tokens, Database::values);
            return database.updateAll(
                    "UPDATE entry SET status = 'STORED', token = ?2 WHERE " + claimed,
                    tokens,
                    token -> Database.values(token, commitNumber));
        });
    }

    @Override
    public List<Entry> olderThan(Source source, long pass, int limit) throws IOException {
        return database.inTransaction(
                () -> database.all(OLDER_THAN, EntryRows::read, source.toString(), pass, limit, MAX_BYTES_AT_ONCE));
    }

    @Override
    public void forEachUnconfirmed(Ledger.Visitor visitor) throws IOException {
        List<Numbered> rows = unconfirmedAfter(-1, 0);
        while (!rows.isEmpty()) {
            for (Numbered row : rows) {
                visitor.accept(row.entry());
            }
            Numbered last = rows.get(rows.size() - 1);
            rows = unconfirmedAfter(last.entry().token(), last.id());
        }
    }

    @Override
    public long countDocuments(Source source) throws IOException {
        return database.inTransaction(() -> database.number(
                "SELECT count(*) FROM entry WHERE source = ? AND part = 'DOCUMENT' AND status IN ('PENDING', 'STORED')",
                source.toString()));
    }

    @Override
    public Set<Source> sources() throws IOException {
        return Set.copyOf(database.inTransaction(() -> database.all(SOURCES, row -> Source.parse(row.text("name")))));
    }

    @Override
    public Progress progressOf(Source source) throws IOException {
        return database.inTransaction(() -> {
            List<DirectoryConnector.Directory> directories = database.all(
                    "SELECT * FROM directory WHERE source = ?",
                    row -> new DirectoryConnector.Directory(row.text("name"), row.text("namespace")),
                    source.toString());
            return database.first(
                            "SELECT * FROM source WHERE name = ?",
                            row -> progress(row, Set.copyOf(directories)),
                            source.toString())
                    .orElse(Progress.NONE);
        });
    }

    @Override
    public void saveProgress(Source source, Progress progress) throws IOException {
        String name = source.toString();
        holding(Optional.of(Lease.onSource(source)), () -> {
            database.update("DELETE FROM directory WHERE source = ?", name);
            database.updateAll(
                    "INSERT INTO directory VALUES (?, ?, ?)",
                    progress.directories(),
                    directory -> Database.values(name, directory.name(), directory.namespace()));
            return database.update(
                    SAVE_PROGRESS,
                    name,
                    progress.pass(),
                    progress.inFullPass(),
                    progress.checkpoint().orElse(null),
                    progress.lastCheckpoint().orElse(null),
                    millis(progress.lastFullPass()),
                    millis(progress.lastPass()),
                    millis(progress.pausedUntil()));
        });
    }

    @Override
    public int countFailure(Source source, Url url, long pass) throws IOException {
        String count = """
                INSERT INTO failure VALUES (?1, ?2, 1, ?3)
                ON CONFLICT (source, %s) DO UPDATE SET tries = failure.tries + 1, pass = ?3 RETURNING tries
                """.formatted(database.engine().keyOf("url"));
        return database.inTransaction(() -> (int) database.number(count, source.toString(), url.toString(), pass));
    }

    @Override
    public void forgetFailures(Source source, Url url) throws IOException {
        database.inTransaction(() ->
                database.update("DELETE FROM failure WHERE source = ? AND url = ?", source.toString(), url.toString()));
    }

    @Override
    public void forgetFailuresBefore(Source source, long pass) throws IOException {
        database.inTransaction(
                () -> database.update("DELETE FROM failure WHERE source = ? AND pass < ?", source.toString(), pass));
    }

    private List<Entry> find(String sql, String name) throws IOException {
        return empty ? List.of() : database.read(() -> database.all(sql, EntryRows::read, name));
    }

    private List<Numbered> unconfirmedAfter(long token, long id) throws IOException {
        return database.inTransaction(() -> database.all(
                "SELECT * FROM entry WHERE (token, id) > (?, ?) AND " + EntryRows.UNCONFIRMED
                        + " ORDER BY token, id LIMIT ?",
                row -> new Numbered(row.number("id"), EntryRows.read(row)),
                token,
                id,
                ROWS_PER_STEP));
    }

    private <T> T holding(Optional<Lease> lease, Database.Work<T> work) throws IOException {
        return database.inTransaction(() ->
                        lease.isEmpty() || sharing.pin(lease.get()) ? Optional.of(work.run()) : Optional.<T>empty())
                .orElseThrow(() -> new LeaseLostException(lease.orElseThrow()));
    }

    private static Progress progress(Row row, Set<DirectoryConnector.Directory> directories) throws SQLException {
        return new Progress(
                row.number("pass"),
                row.flag("in_full_pass"),
                row.optionalText("checkpoint"),
                row.optionalText("last_checkpoint"),
                row.optionalInstant("last_full_pass"),
                row.optionalInstant("last_pass"),
                row.optionalInstant("paused_until"),
                directories);
    }

    private static @Nullable Long millis(Optional<Instant> time) {
        return time.map(Instant::toEpochMilli).orElse(null);
    }
}
