package dev.latchkey.state;

import static java.util.stream.Collectors.joining;

import dev.latchkey.state.KnownUrl.PastVisit;
import dev.latchkey.url.Url;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The tables of the state, and how a link is kept in its row. Times are milliseconds since 1970. */
final class LinkRows {
    static final int FORMAT_VERSION = 1;

    /** The {@code due} of a link that is not to be visited again. */
    static final long NEVER = Long.MAX_VALUE;

    /** A page has a copy in the index when its {@code content_checksum} is not null. It is due {@code again} if a source changed it while it was taken. */
    private static final String LINKS = """
            CREATE TABLE link (
                id INTEGER PRIMARY KEY,
                url TEXT NOT NULL,
                kind TEXT NOT NULL,
                site TEXT NOT NULL,
                referrer TEXT,
                redirects TEXT NOT NULL,
                depth INTEGER NOT NULL,
                due INTEGER NOT NULL DEFAULT 0,
                taken INTEGER NOT NULL DEFAULT 0,
                again INTEGER NOT NULL DEFAULT 0,
                interval INTEGER NOT NULL DEFAULT 0,
                visited INTEGER NOT NULL DEFAULT 0,
                outcome TEXT,
                topic TEXT NOT NULL DEFAULT '',
                visits TEXT NOT NULL DEFAULT '',
                version TEXT,
                content_checksum TEXT,
                access_checksum TEXT,
                read INTEGER,
                UNIQUE (url, kind))
            """;

    static final List<String> SCHEMA = List.of(
            LINKS,
            "CREATE INDEX queue ON link (site, due, id) WHERE taken = 0",
            "CREATE TABLE owner (index_id TEXT NOT NULL, recipe TEXT NOT NULL, in_pass INTEGER NOT NULL)",
            "INSERT INTO owner VALUES ('', '', 0)",
            "CREATE TABLE member (grouped TEXT, url TEXT, place INTEGER NOT NULL, PRIMARY KEY (grouped, url))",
            "CREATE INDEX places ON member (grouped, place)");

    private LinkRows() {}

    static KnownUrl read(ResultSet row) throws SQLException {
        long interval = row.getLong("interval");
        long due = row.getLong("due");
        return new KnownUrl(
                link(row),
                copy(row),
                row.getString("visits").lines().map(LinkRows::visit).toList(),
                interval == 0 ? Optional.empty() : Optional.of(Duration.ofMillis(interval)),
                due == NEVER ? Optional.empty() : Optional.of(Instant.ofEpochMilli(due)));
    }

    static String redirects(Link link) {
        return link.redirects().stream().map(Url::toString).collect(joining("\n"));
    }

    static String visits(KnownUrl known) {
        return known.visits().stream()
                .map(visit -> visit.time().toEpochMilli() + "\t" + visit.outcome() + "\t" + visit.cause())
                .collect(joining("\n"));
    }

    /** A cause without its URLs, so that like causes are counted together. */
    static String topic(String cause) {
        return cause.contains("://") ? cause.replaceAll("(?<=^| )[a-z][a-z0-9+.-]*://[^ ,;]*", "…") : cause;
    }

    private static PastVisit visit(String line) {
        String[] parts = line.split("\t", 3);
        return new PastVisit(Instant.ofEpochMilli(Long.parseLong(parts[0])), parts[1], parts[2]);
    }

    private static Link link(ResultSet row) throws SQLException {
        return new Link(
                Url.of(row.getString("url")),
                Link.Kind.valueOf(row.getString("kind")),
                Optional.ofNullable(row.getString("referrer")).map(Url::of),
                row.getString("redirects").lines().map(Url::of).toList(),
                row.getInt("depth"));
    }

    private static Optional<IndexedCopy> copy(ResultSet row) throws SQLException {
        String contentChecksum = row.getString("content_checksum");
        if (contentChecksum == null) {
            return Optional.empty();
        }
        return Optional.of(new IndexedCopy(
                Optional.ofNullable(row.getString("version")),
                contentChecksum,
                row.getString("access_checksum"),
                Instant.ofEpochMilli(row.getLong("read"))));
    }
}
