package dev.latchkey.jdbc;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import java.sql.SQLDataException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The choices made on a {@link JdbcConnector.Builder}. Columns are in lower case. */
record Mapping(
        String query,
        RowKeys keys,
        Optional<Incremental> incremental,
        Optional<String> action,
        Optional<String> title,
        Optional<String> date,
        Optional<String> displayUrl,
        Optional<String> crawlUrl,
        List<String> metadata,
        List<String> text,
        Optional<String> content,
        Optional<String> contentType,
        Optional<AclColumns> acl,
        Optional<String> aclQuery) {

    record Incremental(String query, String watermark, Duration overlap) {}

    /** The ACL's columns, if they are in the row itself. */
    Optional<AclColumns> aclInRow() {
        return acl.filter(columns -> aclQuery.isEmpty());
    }

    /** Those of a query's columns that make up the ACL in the row. */
    List<String> aclAmong(Columns columns) {
        return aclInRow().stream()
                .flatMap(named -> named.labels().stream())
                .filter(columns.labels()::contains)
                .toList();
    }

    /** An ACL with no entries would leave the row to later rules, and this one must close it. */
    Access accessOf(Row row, Acl.Builder queried) throws SQLDataException {
        if (acl.isEmpty()) {
            return Access.PUBLIC;
        }
        if (aclQuery.isEmpty()) {
            acl.get().addTo(queried, row);
        }
        Acl entries = queried.build();
        return entries.size() == 0 ? Acl.nobody() : entries;
    }

    /** What both the crawl query and the incremental one must have. */
    List<String> required() {
        Stream<String> single = Stream.of(
                        incremental.map(Incremental::watermark),
                        title,
                        date,
                        displayUrl,
                        crawlUrl,
                        content,
                        contentType)
                .flatMap(Optional::stream);
        List<String> ofMetadata = metadata.stream().map(Columns::fold).toList();
        return Stream.concat(Stream.of(keys.columns(), ofMetadata, text).flatMap(Collection::stream), single)
                .toList();
    }

    /** The stated columns, or else all that are not binary and serve no other purpose than as key, title or metadata. */
    List<String> textAmong(Columns columns) {
        if (!text.isEmpty() || content.isPresent() || crawlUrl.isPresent()) {
            return text;
        }
        List<String> reserved = Stream.concat(
                        Stream.of(incremental.map(Incremental::watermark), action, displayUrl)
                                .flatMap(Optional::stream),
                        aclInRow().stream().flatMap(named -> named.labels().stream()))
                .toList();
        return columns.labels().stream()
                .filter(label -> !reserved.contains(label) && columns.typeOf(label) != ColumnType.BINARY)
                .toList();
    }
}
