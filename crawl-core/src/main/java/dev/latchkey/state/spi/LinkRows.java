package dev.latchkey.state.spi;

import static java.sql.JDBCType.BIGINT;
import static java.sql.JDBCType.VARCHAR;
import static java.util.stream.Collectors.joining;

import dev.latchkey.state.AccessOverride;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.KnownUrl.PastVisit;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a link is kept in its row. */
final class LinkRows {
    /** The {@code due} of a link that is not to be visited again. */
    static final long NEVER = Long.MAX_VALUE;

    /** The {@code due} of a new link. Only one that a source has hurried comes before it. */
    static final long AT_ONCE = 0;

    /** The {@code due} of a new link that waits behind the other new ones. */
    static final long LAST = 1;

    /** The assignments that have a page indexed anew at its next visit. Its access checksum stays, for a visit that fails. */
    static final String DOUBT = "version = NULL, content_checksum = NULL, commit_number = 0";

    /** The assignments that put every link back and make it due, the longest unvisited first. */
    static final String DUE_AGAIN =
            "due = CASE WHEN pass IS NULL THEN %d ELSE visited END, taken = 0, again = 0".formatted(AT_ONCE);

    /** When a link is due, which is at once if it is {@linkplain Passes owed a visit}. */
    static final String DUE_NOW =
            "CASE WHEN due > %1$d AND %2$s THEN %1$d ELSE due END".formatted(AT_ONCE, Passes.OWED);

    /** The id, and what {@link #read} needs besides {@code due_now}. */
    static final String COLUMNS = """
            id, url, kind, referrer, redirects, depth, last_modified, interval, visits, cause_code,
            has_copy, version, content_checksum, access_checksum, access_override, read, commit_number
            """;

    /** The start of a query whose rows can be {@linkplain #read read}. */
    static final String SELECT = "SELECT *, " + DUE_NOW + " AS due_now FROM link";

    private static final String INSERT =
            "INSERT INTO link (url, kind, site, referrer, redirects, depth, due, last_modified)";

    private static final String INSERT_ONE = INSERT + " VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";

    private static final BulkStatement INSERT_ALL = new BulkStatement(
            INSERT + " SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8",
            "ON CONFLICT DO NOTHING RETURNING url, kind",
            List.of(VARCHAR, VARCHAR, VARCHAR, VARCHAR, VARCHAR, BIGINT, BIGINT, BIGINT));

    /** No host's name comes near it, and a much longer one would not fit into an index. */
    private static final int MAX_SITE_LENGTH = 512;

    /** A link with the id of its row. */
    record Numbered(long id, KnownUrl known) {}

    private record Key(String url, Link.Kind kind) {}

    private LinkRows() {}

    /** Adds the links that are not known yet, and returns them. It changes the {@link Summary}, so it ends a transaction. */
    static List<Link> insert(Database database, Collection<Link> links, long due) throws SQLException {
        List<Link> added = insertUncounted(database, links, due);
        new Summary(database).addPagesAmong(added);
        return added;
    }

    /** The same for a transaction that goes on, and {@linkplain Summary#addPagesAmong counts} them at its end. */
    static List<Link> insertUncounted(Database database, Collection<Link> links, long due) throws SQLException {
        List<Link> sound = links.stream()
                .filter(link -> link.url().authority().length() <= MAX_SITE_LENGTH)
                .toList();
        if (sound.isEmpty()) {
            return List.of();
        }
        List<@Nullable Object[]> rows =
                sound.stream().map(link -> valuesOf(link, due)).toList();
        return database.engine().takesArrays()
                ? insertAtOnce(database, sound, rows)
                : insertEach(database, sound, rows);
    }

    /** The condition that a link's URL is the first parameter, in the form that its index serves. */
    static String hasUrl(Database database) {
        return database.engine().keyOf("url") + " = " + database.engine().keyOf("?1");
    }

    /** The same for a page. */
    static String isPageAtUrl(Database database) {
        return hasUrl(database) + " AND kind = 'PAGE'";
    }

    static Numbered numbered(Row row) throws SQLException {
        return new Numbered(row.number("id"), read(row));
    }

    static KnownUrl read(Row row) throws SQLException {
        long interval = row.number("interval");
        long due = row.number("due_now");
        return new KnownUrl(
                link(row),
                copy(row),
                linesOf(row.text("visits"), LinkRows::visit),
                CauseCode.valueOf(row.text("cause_code")),
                interval == 0 ? Optional.empty() : Optional.of(Duration.ofMillis(interval)),
                due == NEVER ? Optional.empty() : Optional.of(Instant.ofEpochMilli(due)),
                0);
    }

    static String redirects(Link link) {
        return link.redirects().stream().map(Url::toString).collect(joining("\n"));
    }

    static String visits(KnownUrl known) {
        return known.visits().stream().map(LinkRows::line).collect(joining("\n"));
    }

    static String line(PastVisit visit) {
        return visit.time().toEpochMilli() + "\t" + visit.outcome() + "\t" + visit.cause();
    }

    /** A cause without its URLs, so that like causes are counted together. */
    static String topic(String cause) {
        return cause.contains("://") ? cause.replaceAll("(?<=^| )[a-z][a-z0-9+.-]*://[^ ,;]*", "…") : cause;
    }

    private static List<Link> insertAtOnce(Database database, List<Link> links, List<@Nullable Object[]> rows)
            throws SQLException {
        Set<Key> inserted = new HashSet<>(database.all(
                INSERT_ALL.forArrays(),
                row -> new Key(row.text("url"), Link.Kind.valueOf(row.text("kind"))),
                INSERT_ALL.columnsOf(rows)));
        List<Link> added = new ArrayList<>();
        for (Link link : links) {
            if (inserted.remove(new Key(link.url().toString(), link.kind()))) {
                added.add(link);
            }
        }
        return added;
    }

    private static List<Link> insertEach(Database database, List<Link> links, List<@Nullable Object[]> rows)
            throws SQLException {
        int[] inserted = database.updateAll(INSERT_ONE, rows, row -> row);
        return IntStream.range(0, links.size())
                .filter(index -> inserted[index] > 0)
                .mapToObj(links::get)
                .toList();
    }

    private static @Nullable Object[] valuesOf(Link link, long due) {
        return Database.values(
                link.url().toString(),
                link.kind().name(),
                link.url().authority(),
                link.referrer().map(Url::toString).orElse(null),
                redirects(link),
                link.depth(),
                due,
                link.lastModified().map(Instant::toEpochMilli).orElse(null));
    }

    /** Most texts are empty, and those are not worth a stream. */
    private static <T> List<T> linesOf(String text, Function<String, T> reader) {
        return text.isEmpty() ? List.of() : text.lines().map(reader).toList();
    }

    private static PastVisit visit(String line) {
        String[] parts = line.split("\t", 3);
        return new PastVisit(Instant.ofEpochMilli(Long.parseLong(parts[0])), parts[1], parts[2]);
    }

    private static Link link(Row row) throws SQLException {
        return new Link(
                Url.of(row.text("url")),
                Link.Kind.valueOf(row.text("kind")),
                row.optionalText("referrer").map(row::repeatedUrl),
                linesOf(row.text("redirects"), Url::of),
                (int) row.number("depth"),
                row.optionalInstant("last_modified"));
    }

    private static Optional<IndexedCopy> copy(Row row) throws SQLException {
        if (!row.flag("has_copy")) {
            return Optional.empty();
        }
        return Optional.of(new IndexedCopy(
                row.optionalText("version"),
                new Checksums(row.optionalText("content_checksum"), row.optionalText("access_checksum")),
                AccessOverride.valueOf(row.text("access_override")),
                row.instant("read"),
                row.number("commit_number")));
    }
}
