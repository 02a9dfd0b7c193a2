package dev.latchkey.state.spi;

import dev.latchkey.internal.Fingerprint;
import dev.latchkey.state.CrawlState;
import dev.latchkey.url.Url;
import java.sql.SQLException;
import java.util.List;

/** The slots of quotas, in the table {@code member}. A quota's places run from 1 without gaps. */
final class QuotaRows {
    private record Slot(String quota, long place) {}

    private final Database database;

    QuotaRows(Database database) {
        this.database = database;
    }

    /** Where two processes want the same place, the unique index refuses one, which then tries again. */
    boolean tryAcquire(CrawlState.Quota quota, Url url) throws SQLException {
        String name = Fingerprint.of(quota.name());
        String member = Fingerprint.of(url.toString());
        release(
                member,
                database.all(
                        "SELECT * FROM member WHERE url = ? AND purpose = ? AND grouped <> ?",
                        QuotaRows::slot,
                        member,
                        quota.purpose(),
                        name));
        database.update("""
                INSERT INTO member (grouped, url, place, purpose) SELECT ?1, ?2, place, ?4
                FROM (SELECT coalesce(max(place), 0) + 1 AS place FROM member WHERE grouped = ?1) AS vacant
                WHERE place <= ?3 ON CONFLICT (grouped, url) DO NOTHING
                """, name, member, quota.limit(), quota.purpose());
        return database.finds(
                "SELECT 1 FROM member WHERE grouped = ? AND url = ? AND place <= ?", name, member, quota.limit());
    }

    void releaseAll(Url url) throws SQLException {
        String member = Fingerprint.of(url.toString());
        release(member, database.all("SELECT * FROM member WHERE url = ?", QuotaRows::slot, member));
    }

    /** The holder of the last place moves into the gap. */
    private void release(String member, List<Slot> slots) throws SQLException {
        for (Slot slot : slots) {
            database.update("DELETE FROM member WHERE grouped = ? AND url = ?", slot.quota(), member);
            database.update("""
                    UPDATE member SET place = ?2
                    WHERE grouped = ?1 AND place > ?2 AND place = (SELECT max(place) FROM member WHERE grouped = ?1)
                    """, slot.quota(), slot.place());
        }
    }

    private static Slot slot(Row row) throws SQLException {
        return new Slot(row.text("grouped"), row.number("place"));
    }
}
