package dev.latchkey.postgres;

import dev.latchkey.state.CrawlState;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Leases;
import dev.latchkey.state.spi.Database;
import dev.latchkey.state.spi.LinkQueue;
import dev.latchkey.state.spi.Sharing;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Leases as rows that belong to a process's {@link Presence}. */
final class PostgresLeases implements Leases, Sharing {
    private static final String ACQUIRE = """
            INSERT INTO lease (kind, name, process) SELECT ?1, ?2, id FROM process WHERE id = ?3 FOR KEY SHARE
            ON CONFLICT (kind, name) DO UPDATE SET process = ?3 WHERE lease.process IS NULL OR lease.process = ?3
            RETURNING CAST(ceil(greatest(0, extract(epoch FROM rests_until - now())) * 1000) AS BIGINT) AS rest
            """;

    private static final String SITES_WITH_WORK = """
            WITH work AS (SELECT site FROM (%s) AS sites WHERE due <= ? UNION SELECT site FROM link WHERE %s)
            SELECT site, process FROM work LEFT JOIN lease ON kind = 'SITE' AND name = site ORDER BY random()
            """.formatted(LinkQueue.SITES, LinkQueue.TAKEN);

    private record Site(String name, boolean free) {}

    private final Database database;
    private final Presence presence;

    /** The id under which each lease was acquired. */
    private final Map<Lease, String> held = new ConcurrentHashMap<>();

    PostgresLeases(Database database, Presence presence) {
        this.database = database;
        this.presence = presence;
    }

    @Override
    public Optional<Duration> acquire(Lease lease) throws IOException {
        String id = presence.id();
        Optional<Duration> rest = database.byIndex(() -> {
            Optional<Duration> granted = database.first(
                    ACQUIRE,
                    row -> Duration.ofMillis(row.number("rest")),
                    lease.kind().name(),
                    lease.name(),
                    id);
            if (granted.isPresent() && lease.kind() == Lease.Kind.SITE) {
                database.update(
                        "UPDATE link SET taken = 0, again = 0 WHERE site = ? AND " + LinkQueue.TAKEN, lease.name());
            }
            return granted;
        });
        rest.ifPresent(granted -> held.put(lease, id));
        return rest;
    }

    @Override
    public boolean holds(Lease lease) {
        String id = held.get(lease);
        return id != null && presence.isTrusted(id);
    }

    @Override
    public void release(Lease lease, Duration rest) throws IOException {
        String id = held.remove(lease);
        try {
            database.inTransaction(
                    () -> database.update("""
                    UPDATE lease SET process = NULL, rests_until = now() + ? * interval '1 millisecond'
                    WHERE kind = ? AND name = ? AND process = ?
                    """, rest.toMillis(), lease.kind().name(), lease.name(), id));
        } catch (IOException e) {
            presence.resign();
            throw e;
        }
    }

    @Override
    public Backlog backlog(Instant dueBy) throws IOException {
        return database.byIndex(() -> {
            List<Site> sites = database.all(
                    SITES_WITH_WORK,
                    row -> new Site(
                            row.text("site"), row.optionalText("process").isEmpty()),
                    dueBy.toEpochMilli());
            return new Backlog(
                    sites.size(),
                    sites.stream().filter(Site::free).map(Site::name).toList(),
                    (int) database.number("SELECT count(process) FROM lease WHERE kind = 'CRAWLER'"));
        });
    }

    @Override
    public Optional<Leases> leases() {
        return Optional.of(this);
    }

    @Override
    public void agreeOnIndex(String indexId) throws SQLException {
        agreeOn("index_id", indexId, "another index. To change it");
        presence.indexId(indexId);
    }

    @Override
    public void agreeOnConfig(String configFingerprint) throws SQLException {
        agreeOn(
                "settings",
                configFingerprint,
                "other limits, date rules, coverage or hooks. Each hook needs a version. To change these");
        presence.settings(configFingerprint);
    }

    @Override
    public boolean pin(Lease lease) throws SQLException {
        return database.finds(
                "SELECT 1 FROM lease WHERE kind = ? AND name = ? AND process = ? FOR SHARE",
                lease.kind().name(),
                lease.name(),
                held.get(lease));
    }

    /** Only the server's administrator can rewrite its files and logs. */
    @Override
    public void purge() {}

    @Override
    public void backUp(Path folder, CrawlState.Action first) throws IOException {
        throw new IOException(
                "a state in PostgreSQL cannot be copied into a folder. Use pg_dump, and then copy the index");
    }

    @Override
    public void close() throws IOException {
        presence.close();
    }

    private void agreeOn(String column, String value, String difference) throws SQLException {
        database.finds("SELECT 1 FROM owner FOR UPDATE");
        if (database.finds(
                "SELECT 1 FROM process WHERE " + column + " NOT IN ('', ?) AND expiry > now() AND id <> ?",
                value,
                presence.id())) {
            throw new SQLException(
                    "another process uses it with " + difference + ", stop all processes first", Tables.REFUSED);
        }
        database.update("UPDATE process SET " + column + " = ? WHERE id = ?", value, presence.id());
    }
}
