package dev.latchkey.state.spi;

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
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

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

    /** No host's name comes near it, and a much longer one would not fit into an index. */
    private static final int MAX_SITE_LENGTH = 512;

    /** A link with the id of its row. */
    record Numbered(long id, KnownUrl known) {}

    private LinkRows() {}

    /** Adds the links that are not known yet, and returns them. */
    static List<Link> insert(Database database, Collection<Link> links, long due) throws SQLException {
        List<Link> sound = links.stream()
                .filter(link -> link.url().authority().length() <= MAX_SITE_LENGTH)
                .toList();
        int[] inserted = database.updateAll(
                "INSERT INTO link (url, kind, site, referrer, redirects, depth, due, last_modified)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                sound,
                link -> Database.values(
                        link.url().toString(),
                        link.kind().name(),
                        link.url().authority(),
                        link.referrer().map(Url::toString).orElse(null),
                        redirects(link),
                        link.depth(),
                        due,
                        link.lastModified().map(Instant::toEpochMilli).orElse(null)));
        return IntStream.range(0, sound.size())
                .filter(index -> inserted[index] > 0)
                .mapToObj(sound::get)
                .toList();
    }

    static Numbered numbered(Row row) throws SQLException {
        return new Numbered(row.number("id"), read(row));
    }

    static KnownUrl read(Row row) throws SQLException {
        long interval = row.number("interval");
        long due = row.number("due");
        return new KnownUrl(
                link(row),
                copy(row),
                row.text("visits").lines().map(LinkRows::visit).toList(),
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

    private static PastVisit visit(String line) {
        String[] parts = line.split("\t", 3);
        return new PastVisit(Instant.ofEpochMilli(Long.parseLong(parts[0])), parts[1], parts[2]);
    }

    private static Link link(Row row) throws SQLException {
        return new Link(
                Url.of(row.text("url")),
                Link.Kind.valueOf(row.text("kind")),
                row.optionalText("referrer").map(Url::of),
                row.text("redirects").lines().map(Url::of).toList(),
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
