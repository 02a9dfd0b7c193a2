package dev.latchkey.postgres;

import dev.latchkey.state.CrawlState;
import dev.latchkey.state.spi.Database;
import dev.latchkey.state.spi.SqlState;
import java.io.IOException;
import java.time.Duration;
import javax.sql.DataSource;

/**
 * Opens crawl state in PostgreSQL. The appliances that open the same schema share one crawl: each host and each connector is
 * leased to one of them at a time. Each keeps two connections until it is closed.
 */
public final class PostgresState {
    private PostgresState() {}

    /**
     * Opens or creates the state in the schema {@code latchkey}.
     *
     * @throws IOException if the database cannot be reached, or the state is of an unknown format version
     */
    public static CrawlState open(DataSource database) throws IOException {
        return builder().open(database);
    }

    /** Opens a state with settings other than the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Sets up a state. */
    public static final class Builder {
        private static final Duration SHORTEST_LEASE = Duration.ofSeconds(1);
        private static final Duration MAX_LEASE = Duration.ofHours(1);

        /** A migration rewrites every link, and so does a change of the config fingerprint. */
        private static final Duration MAX_STATEMENT = Duration.ofHours(6);

        private String schema = "latchkey";
        private Duration leaseTime = Duration.ofSeconds(30);
        private Duration patience = Duration.ofMinutes(2);

        private Builder() {}

        /** Sets the schema, which holds one crawl and nothing else. It is created if it is missing. */
        public Builder schema(String schema) {
            if (!schema.matches("[a-z_][a-z0-9_]{0,62}")) {
                throw new IllegalArgumentException(
                        "A schema's name starts with a small letter or _, and has up to 63 small letters, digits and _");
            }
            this.schema = schema;
            return this;
        }

        /** Sets how long this process may be silent before others take over its work; 30 seconds by default. */
        public Builder leaseTime(Duration leaseTime) {
            if (leaseTime.compareTo(SHORTEST_LEASE) < 0 || leaseTime.compareTo(MAX_LEASE) > 0) {
                throw new IllegalArgumentException("The lease time must be from a second to an hour, not " + leaseTime);
            }
            this.leaseTime = leaseTime;
            return this;
        }

        /** Sets how long an open state waits for a server that has gone away, before the crawl stops; two minutes by default. */
        public Builder patience(Duration patience) {
            if (patience.isNegative()) {
                throw new IllegalArgumentException("The patience cannot be negative");
            }
            this.patience = patience;
            return this;
        }

        /** See {@link PostgresState#open}. */
        public CrawlState open(DataSource database) throws IOException {
            PostgresEngine slow = new PostgresEngine(database, schema, leaseTime, Duration.ZERO, MAX_STATEMENT);
            try (Database setUp = new Database(slow)) {
                setUp.inTransaction(() -> Tables.prepare(setUp, slow));
            }
            Presence presence =
                    Presence.begin(new PostgresEngine(database, schema, leaseTime, Duration.ZERO, leaseTime));
            Database tables = new Database(new PostgresEngine(database, schema, leaseTime, patience, MAX_STATEMENT));
            return new SqlState(tables, new PostgresLeases(tables, presence));
        }
    }
}
