package dev.latchkey.state.spi;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects runs of statements, so that each statement goes to the database as one batch, in the order of its first use. */
final class Batches {
    private final Database database;
    private final Map<String, List<@Nullable Object[]>> runs = new LinkedHashMap<>();

    Batches(Database database) {
        this.database = database;
    }

    void add(String sql, @Nullable Object... values) {
        runs.computeIfAbsent(sql, absent -> new ArrayList<>()).add(values);
    }

    /** Runs what has been added, and forgets it. */
    void run() throws SQLException {
        for (Map.Entry<String, List<@Nullable Object[]>> batch : runs.entrySet()) {
            database.updateAll(batch.getKey(), batch.getValue(), values -> values);
        }
        runs.clear();
    }
}
