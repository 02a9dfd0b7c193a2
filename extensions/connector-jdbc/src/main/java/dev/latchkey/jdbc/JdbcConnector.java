package dev.latchkey.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.ExpiredCheckpointException;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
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
    private static final String CRAWL_QUERY = "crawl query";
    private static final String INCREMENTAL_QUERY = "incremental query";
    private static final String SERVE_QUERY = "serve query";
    private static final int ROWS_AT_ONCE = 200;

    private final DataSource source;
    private final Mapping mapping;
    private final Optional<String> serveQuery;

    /** Stands for the set-up. Under another, the rows that have not changed must be read again too. */
    private final String setup;

    private JdbcConnector(DataSource source, Mapping mapping, Optional<String> serveQuery) {
        this.source = source;
        this.mapping = mapping;
        this.serveQuery = serveQuery;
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
            checkOtherQueries(database);
            Optional<AclLookup> lookup = openAclLookup();
            try (AclLookup closed = lookup.orElse(null)) {
                Optional<Watermark> reached = emitRows(database, since, lookup, out);
                if (reached.isPresent()) {
                    out.checkpoint(reached.get().asCheckpoint(setup));
                }
            }
        }
    }

    /**
     * Runs the serve query, for a page that shows a hit's row as it is now. Binary columns are left out.
     *
     * @return the values by column; empty alike if the appliance does not show this person the document, or the row is gone
     */
    public Optional<Map<String, List<String>>> currentRow(Appliance appliance, String url, Identity identity)
            throws SQLException {
        String query = serveQuery.orElseThrow(
                () -> new IllegalStateException("There is no serve query: call serveQuery(...)"));
        Optional<List<String>> key = Url.parse(url).flatMap(mapping.keys()::in);
        if (key.isEmpty() || appliance.cachedCopy(url, identity).isEmpty()) {
            return Optional.empty();
        }
        try (Database database = new Database(source, false);
                PreparedStatement statement = database.prepare(query, 1)) {
            Columns keyTypes = database.describe(CRAWL_QUERY, mapping.query())
                    .orElseThrow(() -> new SQLException("the driver cannot tell the types of the key"));
            mapping.keys()
                    .bind(key.get(), keyTypes, statement, wholeKeys(Database.parametersOf(statement, SERVE_QUERY)));
            try (ResultSet rows = statement.executeQuery()) {
                Columns columns = new Columns(SERVE_QUERY, rows.getMetaData());
                List<String> hidden = mapping.acl().stream()
                        .flatMap(acl -> acl.labels().stream())
                        .toList();
                return rows.next()
                        ? Optional.of(columns.read(
                                        rows,
                                        label -> columns.typeOf(label) != ColumnType.BINARY && !hidden.contains(label))
                                .values())
                        : Optional.empty();
            }
        }
    }

    private Optional<Watermark> emitRows(
            Database database, Optional<Watermark> since, Optional<AclLookup> lookup, Emitter out)
            throws SQLException, IOException {
        String query = since.isPresent() ? mapping.incremental().orElseThrow().query() : mapping.query();
        // Some drivers hold each fetched row's content whole.
        try (PreparedStatement statement =
                database.prepare(query, mapping.content().isPresent() ? 1 : ROWS_AT_ONCE)) {
            if (since.isPresent()) {
                since.get()
                        .bindBelow(
                                statement,
                                Database.parametersOf(statement, INCREMENTAL_QUERY),
                                mapping.incremental().orElseThrow().overlap());
            }
            try (ResultSet rows = statement.executeQuery()) {
                Columns columns = checked(
                        new Columns(since.isPresent() ? INCREMENTAL_QUERY : CRAWL_QUERY, rows.getMetaData()),
                        since.isPresent());
                RowEmitter emitter = new RowEmitter(mapping, columns, lookup);
                Optional<Watermark> reached = since;
                while (rows.next()) {
                    reached = Stream.concat(reached.stream(), emitter.emit(rows, out).stream())
                            .reduce(Watermark::max);
                }
                return reached;
            }
        }
    }

    /** So that a slip in a query that runs only later is reported now. */
    private void checkOtherQueries(Database database) throws SQLException {
        if (mapping.incremental().isPresent()) {
            Optional<Columns> changes = database.describe(
                    INCREMENTAL_QUERY, mapping.incremental().get().query());
            Optional<Columns> all = database.describe(CRAWL_QUERY, mapping.query());
            database.parametersOf(INCREMENTAL_QUERY, mapping.incremental().get().query());
            all.ifPresent(columns -> checked(columns, false));
            changes.ifPresent(columns -> checked(columns, true));
            // A deny that only the crawl query has would be lifted by each change.
            mapping.aclInRow()
                    .ifPresent(acl ->
                            all.ifPresent(first -> changes.ifPresent(second -> second.require(acl.labels().stream()
                                    .filter(first.labels()::contains)
                                    .toList()))));
        }
        if (serveQuery.isPresent()) {
            database.describe(SERVE_QUERY, serveQuery.get());
            wholeKeys(database.parametersOf(SERVE_QUERY, serveQuery.get()));
        }
    }

    /** With part of the key, the serve query could give another row than the one that the person may read. */
    private int wholeKeys(int parameters) {
        List<String> key = mapping.keys().columns();
        if (parameters % key.size() != 0) {
            throw new IllegalArgumentException("The " + SERVE_QUERY + " needs a ? for each of " + key);
        }
        return parameters;
    }

    private Columns checked(Columns columns, boolean isIncremental) {
        columns.require(mapping.required());
        if (isIncremental || mapping.incremental().isEmpty()) {
            columns.require(mapping.action().stream().toList());
        }
        mapping.aclInRow().ifPresent(acl -> acl.check(columns, false));
        mapping.incremental()
                .ifPresent(changes -> Watermark.check(columns.typeOf(changes.watermark()), changes.watermark()));
        return columns;
    }

    private Optional<AclLookup> openAclLookup() throws SQLException {
        return mapping.aclQuery().isPresent()
                ? Optional.of(new AclLookup(
                        source, mapping.aclQuery().get(), mapping.acl().orElseThrow(), mapping.keys()))
                : Optional.empty();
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

        /** Names the column of a URL that the crawler fetches. The row only attaches its metadata and ACL to that document. */
        public Builder crawlUrl(String column) {
            this.crawlUrl = column(column);
            return this;
        }

        /** Names the columns that become metadata. */
        public Builder metadata(String... columns) {
            this.metadata = Stream.of(columns).map(Columns::fold).toList();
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

        /** Takes each row's ACL from all the rows of a query, which has the key bound to it and needs a second connection. */
        public Builder aclQuery(String sql, AclColumns columns) {
            this.aclQuery = Optional.of(sql);
            this.queriedAcl = Optional.of(columns);
            return this;
        }

        /** Sets the query of {@link JdbcConnector#currentRow}, which has the key bound to it. */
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
