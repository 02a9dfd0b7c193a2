package dev.latchkey.state.spi;

import dev.latchkey.access.MatchKeys;
import dev.latchkey.access.Principal;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.source.Source;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.url.Url;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How the ledger's entries are read from their rows, and edited there. */
final class EntryRows {
    /** The condition of the index that finds entries by their token. A query must repeat it word for word to use that index. */
    static final String UNCONFIRMED = "status IN ('PENDING', 'WITHDRAWN')";

    /** Forgets the checksums of an entry or a link. */
    static final String NO_CHECKSUMS = "content_checksum = NULL, access_checksum = NULL";

    private static final String WHERE_KEY = " WHERE name = ?1 AND part = ?2 AND key_source = ?3";

    private static final String PUT = """
            INSERT INTO entry (name, part, key_source, source, pass, status, token, content_checksum, access_checksum, metadata,
              display_url, secure, crawl_once, withheld, awaited_content, page_date,
              group_name, group_namespace, group_case_sensitive, group_qualified)
            SELECT ?, ?, ?, ?, ?, 'PENDING', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?
            WHERE ? = 0 OR NOT EXISTS (SELECT 1 FROM entry WHERE name = ? AND part = 'ERASURE' AND status <> 'WITHDRAWN')
            ON CONFLICT (%s, part, key_source) DO UPDATE SET
              source = excluded.source, pass = excluded.pass, status = 'PENDING', token = excluded.token,
              content_checksum = excluded.content_checksum, access_checksum = excluded.access_checksum,
              metadata = excluded.metadata, display_url = excluded.display_url, secure = excluded.secure,
              crawl_once = excluded.crawl_once, withheld = excluded.withheld, awaited_content = excluded.awaited_content,
              page_date = excluded.page_date, group_name = excluded.group_name,
              group_namespace = excluded.group_namespace, group_qualified = excluded.group_qualified
            """;

    private static final String WITHDRAW =
            "UPDATE entry SET status = 'WITHDRAWN', pass = 0, token = ?4, " + NO_CHECKSUMS + WHERE_KEY;

    /** An erased URL takes no document, so nothing there replaces a given ACL. */
    private static final String REPLACE = "UPDATE entry SET status = 'REPLACED', token = ?4, " + NO_CHECKSUMS
            + " WHERE name = ?1 AND part = ?2 AND (key_source = ?3 OR ?3 = '')"
            + " AND (status = 'PENDING' OR status = 'STORED') AND (part = 'DOCUMENT' OR NOT EXISTS"
            + " (SELECT 1 FROM entry WHERE name = ?1 AND part = 'ERASURE' AND status <> 'WITHDRAWN'))";

    private static final String INVALIDATE = "UPDATE entry SET " + NO_CHECKSUMS + WHERE_KEY;
    private static final String KEEP =
            "UPDATE entry SET pass = ?4" + WHERE_KEY + " AND source = ?5 AND status <> 'WITHDRAWN'";

    /** A write to an erased URL claims no entry. A replaced one that is there stands for the erased document, and stays. */
    private static final String REFUSE = "UPDATE entry SET status = 'PENDING', token = 0, pass = ?4, " + NO_CHECKSUMS
            + WHERE_KEY + " AND status <> 'REPLACED'";

    /** The columns that identify an entry. */
    private record RowKey(String name, String part, String keySource) {
        static RowKey of(Ledger.Key key) {
            if (key instanceof Ledger.GroupKey group) {
                return new RowKey(
                        nameOf(group.group()), key.part().name(), group.source().toString());
            }
            Ledger.UrlKey ofUrl = (Ledger.UrlKey) key;
            return new RowKey(
                    ofUrl.url().toString(),
                    key.part().name(),
                    ofUrl.source().map(Source::toString).orElse(""));
        }

        RowKey forAnySource() {
            return new RowKey(name, part, "");
        }
    }

    private final Database database;
    private final String put;

    EntryRows(Database database) {
        this.database = database;
        this.put = PUT.formatted(database.engine().keyOf("name"));
    }

    static String nameOf(Principal group) {
        return MatchKeys.ofEntry(group).get(0);
    }

    static Ledger.Entry read(Row row) throws SQLException {
        Source source = Source.parse(row.text("source"));
        Part part = Part.valueOf(row.text("part"));
        return new Ledger.Entry(
                part == Part.GROUP
                        ? new Ledger.GroupKey(source, group(row))
                        : Ledger.UrlKey.of(Url.of(row.text("name")), part, source),
                source,
                row.number("pass"),
                Ledger.Status.valueOf(row.text("status")),
                row.number("token"),
                new Checksums(row.optionalText("content_checksum"), row.optionalText("access_checksum")),
                new Notes(
                        MetadataText.read(row.text("metadata")),
                        row.optionalText("display_url").map(Url::ofLink),
                        row.flag("secure"),
                        row.flag("crawl_once"),
                        row.flag("withheld"),
                        row.optionalText("awaited_content"),
                        row.optionalText("page_date").map(Instant::parse)));
    }

    /** Edits of distinct entries need no order, so each run of them goes as one batch for each statement. */
    void edit(List<LedgerEdit.OfEntry> edits, long token) throws SQLException {
        Batches batches = new Batches(database);
        Set<RowKey> edited = new HashSet<>();
        for (LedgerEdit.OfEntry edit : edits) {
            RowKey key = RowKey.of(edit.key());
            if (edited.contains(key.forAnySource())) {
                batches.run();
                edited.clear();
            }
            edited.add(key.forAnySource());
            add(edit, key, token, batches);
        }
        batches.run();
    }

    private void add(LedgerEdit.OfEntry edit, RowKey key, long token, Batches batches) {
        if (edit instanceof LedgerEdit.Put entry) {
            batches.add(put, valuesOf(entry, key, token));
        } else if (edit instanceof LedgerEdit.Keep keep) {
            batches.add(
                    KEEP,
                    key.name(),
                    key.part(),
                    key.keySource(),
                    keep.pass(),
                    keep.source().toString());
        } else if (edit instanceof LedgerEdit.Refuse refuse) {
            batches.add(REFUSE, key.name(), key.part(), key.keySource(), refuse.pass());
        } else if (edit instanceof LedgerEdit.Invalidate) {
            batches.add(INVALIDATE, key.name(), key.part(), key.keySource());
        } else {
            String sql = edit instanceof LedgerEdit.Withdraw ? WITHDRAW : REPLACE;
            batches.add(sql, key.name(), key.part(), key.keySource(), token);
        }
    }

    private static @Nullable Object[] valuesOf(LedgerEdit.Put put, RowKey key, long token) {
        Notes notes = put.notes();
        Optional<Principal> group =
                put.key() instanceof Ledger.GroupKey named ? Optional.of(named.group()) : Optional.empty();
        boolean holdsText = put.key().part() == Part.DOCUMENT || !notes.equals(notes.withoutText());
        return Database.values(
                key.name(),
                key.part(),
                key.keySource(),
                put.source().toString(),
                put.pass(),
                token,
                put.checksums().content().orElse(null),
                put.checksums().access().orElse(null),
                MetadataText.of(notes.metadata()),
                notes.displayUrl().map(Url::toString).orElse(null),
                notes.secure(),
                notes.crawlOnce(),
                notes.withheld(),
                notes.awaitedContent().orElse(null),
                notes.date().map(Instant::toString).orElse(null),
                group.map(Principal::name).orElse(null),
                group.map(Principal::namespace).orElse(null),
                group.filter(Principal::caseSensitive).isPresent(),
                group.filter(Principal::qualified).isPresent(),
                holdsText,
                key.name());
    }

    private static Principal group(Row row) throws SQLException {
        return new Principal(
                Principal.Scope.GROUP,
                row.text("group_name"),
                row.text("group_namespace"),
                row.flag("group_case_sensitive"),
                row.flag("group_qualified"));
    }
}
