package dev.latchkey.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.ExpiredCheckpointException;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** Makes a document of each row of a query. Values are only ever bound, and column names ignore case. Thread-safe. */
public final class JdbcConnector implements Connector {
    private final DataSource source;
    private final Mapping mapping;
    private final Optional<ServeQuery> serveQuery;

    /** Stands for the set-up. Under another, the rows that have not changed must be read again too. */
    private final String setup;

    private JdbcConnector(DataSource source, Mapping mapping, Optional<String> serveQuery) {
        this.source = source;
        this.mapping = mapping;
        this.serveQuery = serveQuery.map(sql -> new ServeQuery(sql, mapping));
        this.setup = UUID.nameUUIDFromBytes(mapping.toString().getBytes(UTF_8)).toString();
    }

    /**
     * Starts a connector.
     *
     * @param baseUrl what its documents' URLs start with, such as {@code googledb://db.example.com/staff/}
     */
    public static Builder builder(DataSource source, String baseUrl) {
        return new Builder(source, Url.of(baseUrl));
    }

    @Override
    public void traverse(Optional<String> checkpoint, Emitter out) throws SQLException, IOException {
        Optional<Watermark> since = checkpoint.flatMap(text -> Watermark.parse(text, setup));
        if (checkpoint.isPresent() && since.isEmpty()) {
            throw new ExpiredCheckpointException("the queries or columns have changed");
        }
        try (Database database = new Database(source, true)) {
            if (serveQuery.isPresent()) {
                serveQuery.get().check(database);
            }
            Optional<Watermark> reached = new Pass(source, database, mapping).emitRows(since, out);
            if (reached.isPresent()) {
                out.checkpoint(reached.get().asCheckpoint(setup));
            }
        }
    }

    /**
     * Runs the serve query, for a page that shows a hit's row as it is now. Binary columns are left out.
     *
     * @return the values by column; empty alike if the index or the row's present ACL hides it from this person, or it is gone
     */
    public Optional<Map<String, List<String>>> currentRow(Appliance appliance, String url, Identity identity)
            throws SQLException {
        ServeQuery query = serveQuery.orElseThrow(
                () -> new IllegalStateException("There is no serve query: call serveQuery(...)"));
        Optional<List<String>> key = Url.parse(url).flatMap(mapping.keys()::in);
        if (key.isEmpty()) {
            return Optional.empty();
        }
        try {
            return appliance.readCurrent(url, identity, () -> query.rowOf(key.get(), source));
        } catch (IOException e) {
            throw new UncheckedIOException("The index cannot be read: " + e.getMessage(), e);
        }
    }

    /** Sets up a connector. It needs a query, and who may read the rows. */
    public static final class Builder {
        private final DataSource source;
        private final Url base;
        private Optional<String> query = Optional.empty();
        private List<String> key = List.of();
        private Optional<String> changes = Optional.empty();
        private String watermark = "";
        private Duration overlap = Duration.ofMinutes(1);
        private Optional<String> action = Optional.empty();
        private Optional<String> title = Optional.empty();
        private Optional<String> date = Optional.empty();
        private Optional<String> displayUrl = Optional.empty();
        private Optional<String> crawlUrl = Optional.empty();
        private List<String> metadata = List.of();
        private List<String> text = List.of();
        private Optional<String> content = Optional.empty();
        private Optional<String> contentType = Optional.empty();
        private Optional<AclColumns> acl = Optional.empty();
        private Optional<AclColumns> queriedAcl = Optional.empty();
        private Optional<String> aclQuery = Optional.empty();
        private Optional<String> serveQuery = Optional.empty();
        private boolean isPublic;
        private boolean watermarkMovesWithAcl;

        private Builder(DataSource source, Url base) {
            if (base.toString().contains("?")) {
                throw new IllegalArgumentException("The base URL cannot have a query, which is where the key goes");
            }
            this.source = source;
            this.base = base;
        }

        /** Sets the query that gives every row, and the columns that tell the rows apart. */
        public Builder query(String sql, String keyColumn, String... moreKeyColumns) {
            this.query = Optional.of(sql);
            this.key = Stream.concat(Stream.of(keyColumn), Stream.of(moreKeyColumns))
                    .map(Columns::fold)
                    .toList();
            return this;
        }

        /**
         * Sets the query for the passes between full ones, which has the same columns.
         *
         * @param sql gives the rows whose watermark is past {@code ?}. If a key can come twice, the later change comes last
         * @param watermarkColumn a timestamp, date or number that grows with each change
         */
        public Builder incremental(String sql, String watermarkColumn) {
            this.changes = Optional.of(sql);
            this.watermark = Columns.fold(watermarkColumn);
            return this;
        }

        /**
         * States that each change to a row's ACL moves the row's watermark too, as a trigger on the ACL's table can see to.
         * Without this, rows with ACLs cannot be {@link #incremental}: a revocation would wait for the next full pass.
         */
        public Builder watermarkMovesWithAcl() {
            this.watermarkMovesWithAcl = true;
            return this;
        }

        /** Sets how far before a timestamp watermark each pass starts, for transactions that commit late; a minute by default. */
        public Builder overlap(Duration overlap) {
            if (overlap.toSeconds() < 1) {
                throw new IllegalArgumentException("The overlap must be at least a second, or ties could be missed");
            }
            this.overlap = overlap;
            return this;
        }

        /** Names the column in which {@code delete} deletes the row's document. */
        public Builder action(String column) {
            this.action = column(column);
            return this;
        }

        /** Names the column of the title. */
        public Builder title(String column) {
            this.title = column(column);
            return this;
        }

        /** Names the column of the document's date. */
        public Builder date(String column) {
            this.date = column(column);
            return this;
        }

        /** Names the column of the URL that a hit leads to. A value that is no URL is ignored. */
        public Builder displayUrl(String column) {
            this.displayUrl = column(column);
            return this;
        }

        /** Names the column of a URL that the crawler fetches. The row attaches its title, date, metadata and ACL to that document. */
        public Builder crawlUrl(String column) {
            this.crawlUrl = column(column);
            return this;
        }

        /** Names the columns that become metadata, under their names as they are written here. */
        public Builder metadata(String... columns) {
            this.metadata = List.of(columns);
            return this;
        }

        /** Names the columns of the text. By default they are all but the binary ones, the ACL's, the action and the watermark. */
        public Builder text(String... columns) {
            this.text = Stream.of(columns).map(Columns::fold).toList();
            return this;
        }

        /** Names a BLOB or CLOB that text is extracted from, whose type is told by its bytes. Select it last. */
        public Builder content(String column) {
            this.content = column(column);
            return this;
        }

        /** The same, with a column of its MIME type. */
        public Builder content(String column, String typeColumn) {
            this.contentType = column(typeColumn);
            return content(column);
        }

        /** Lets everyone read the rows. With {@link #crawlUrl}, it leaves that to the crawl. */
        public Builder makePublic() {
            this.isPublic = true;
            return this;
        }

        /** Takes each row's ACL from its own columns. A row that names nobody is closed to everyone. */
        public Builder acl(AclColumns columns) {
            this.acl = Optional.of(columns);
            return this;
        }

        /** Takes each row's ACL from all the rows of a query, which has the whole key bound to it and needs a second connection. */
        public Builder aclQuery(String sql, AclColumns columns) {
            this.aclQuery = Optional.of(sql);
            this.queriedAcl = Optional.of(columns);
            return this;
        }

        /** Sets the query of {@link JdbcConnector#currentRow}, which has the key bound to it. It must select the columns of {@link #acl}. */
        public Builder serveQuery(String sql) {
            this.serveQuery = Optional.of(sql);
            return this;
        }

        /** The connector. It does not connect yet: each pass checks the columns before it emits a row. */
        public JdbcConnector build() {
            if (countOf(isPublic, acl.isPresent(), queriedAcl.isPresent()) != 1) {
                throw new IllegalStateException(
                        "Say who may read the rows, with one of makePublic(), acl(...) and aclQuery(...)");
            }
            if (changes.isPresent() && !isPublic && !watermarkMovesWithAcl) {
                throw new IllegalStateException("With incremental(...), a revocation would wait for the next full pass."
                        + " Leave that out, or make each change to an ACL move its row's " + watermark
                        + " and call watermarkMovesWithAcl()");
            }
            if (countOf(!text.isEmpty(), content.isPresent(), crawlUrl.isPresent()) > 1) {
                throw new IllegalStateException(
                        "The text comes from only one of text(...), content(...) and crawlUrl(...)");
            }
            Mapping mapping = new Mapping(
                    query.orElseThrow(() -> new IllegalStateException("A connector needs its rows: call query(...)")),
                    new RowKeys(base, key),
                    changes.map(sql -> new Mapping.Incremental(sql, watermark, overlap)),
                    action,
                    title,
                    date,
                    displayUrl,
                    crawlUrl,
                    metadata,
                    text,
                    content,
                    contentType,
                    acl.or(() -> queriedAcl),
                    aclQuery);
            return new JdbcConnector(source, mapping, serveQuery);
        }

        private static long countOf(Boolean... choices) {
            return Stream.of(choices).filter(given -> given).count();
        }

        private static Optional<String> column(String label) {
            return Optional.of(Columns.fold(label));
        }
    }
}
