package dev.latchkey.postgres;

import dev.latchkey.state.spi.Database;
import java.io.Closeable;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This process's row, to which its leases belong. A thread renews it, and deletes the rows that have run out by the server's
 * clock. A process whose row is gone starts again under a new name, with no leases.
 */
final class Presence implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresState.class);
    private static final int RENEWALS_PER_LEASE = 6;

    /** The last third of a lease is left for fetches under way to end. */
    private static final int RENEWALS_TRUSTED = 4;

    private static final String EXPIRY = "now() + ? * interval '1 millisecond'";

    /** The time is {@link System#nanoTime}, which runs on while a process is stopped. */
    private record Term(String id, long trustedUntil) {}

    private final Database database;
    private final Duration leaseTime;
    private final Thread thread = new Thread(this::keepRenewing, "latchkey-leases");
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile Term term = new Term("", System.nanoTime());
    private volatile String resigned = "";
    private volatile String settings = "";
    private volatile String indexId = "";

    private Presence(Database database, Duration leaseTime) {
        this.database = database;
        this.leaseTime = leaseTime;
    }

    static Presence begin(PostgresEngine engine) throws IOException {
        Database database = new Database(engine);
        try {

            Presence presence = new Presence(database, engine.leaseTime());
            presence.renew();
            presence.thread.setDaemon(true);
            presence.thread.start();
            return presence;
        } catch (IOException | RuntimeException e) {
            try (database) {
                throw e;
            }
        }
    }

    String id() {
        return term.id();
    }

    /** Whether the leases of an id are sure to last for some time yet. */
    boolean isTrusted(String id) {
        Term present = term;
        return present.id().equals(id) && !id.equals(resigned) && System.nanoTime() - present.trustedUntil() < 0;
    }

    /** Notes what this process crawls with, for its later rows. */
    void settings(String settings) {
        this.settings = settings;
    }

    /** Notes which index this process writes, for its later rows. */
    void indexId(String indexId) {
        this.indexId = indexId;
    }

    /** Lets all present leases run out. */
    void resign() {
        resigned = id();
    }

    @Override
    public void close() throws IOException {
        closed.countDown();
        try (database) {
            thread.join(leaseTime.toMillis());
            database.inTransaction(() -> database.update("DELETE FROM process WHERE id = ?", id()));
        } catch (IOException e) {
            LOG.debug("This process cannot sign off, so its row will run out", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void keepRenewing() {
        try {
            while (!closed.await(leaseTime.toNanos() / RENEWALS_PER_LEASE, TimeUnit.NANOSECONDS)) {
                try {
                    renew();
                } catch (IOException e) {
                    LOG.warn("This process's leases cannot be renewed: {}", e.getMessage());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void renew() throws IOException {
        long trustedUntil = System.nanoTime() + RENEWALS_TRUSTED * leaseTime.toNanos() / RENEWALS_PER_LEASE;
        term = new Term(database.inTransaction(this::extendOrEnter), trustedUntil);
        database.inTransaction(this::clearAway);
    }

    private String extendOrEnter() throws SQLException {
        String id = id();
        if (!id.equals(resigned)
                && database.update("UPDATE process SET expiry = " + EXPIRY + " WHERE id = ?", leaseTime.toMillis(), id)
                        > 0) {
            return id;
        }
        String next = UUID.randomUUID().toString();
        database.update(
                "INSERT INTO process VALUES (?, ?, " + EXPIRY + ", ?)", next, settings, leaseTime.toMillis(), indexId);
        return next;
    }

    /** Nobody could renew while the server was down, so all get one lease time after its start. */
    private int clearAway() throws SQLException {
        database.update("""
                DELETE FROM process
                WHERE expiry < now() AND pg_postmaster_start_time() + ? * interval '1 millisecond' < now()
                """, leaseTime.toMillis());
        return database.update("DELETE FROM lease WHERE process IS NULL AND rests_until < now()");
    }
}
