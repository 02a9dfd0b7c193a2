package dev.latchkey.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Metadata;
import dev.latchkey.document.spi.WrittenDate;
import dev.latchkey.source.Change;
import dev.latchkey.source.Change.Rejected.Restriction;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.Item;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.input.ReaderInputStream;

/** Emits the rows of one result. */
final class RowEmitter {
    private final Mapping mapping;
    private final Columns columns;
    private final Optional<AclLookup> aclLookup;
    private final List<String> text;
    private final Set<String> wanted = new HashSet<>();
    private final RepeatedKeys repeats = new RepeatedKeys();

    RowEmitter(Mapping mapping, Columns columns, Optional<AclLookup> aclLookup) {
        this.mapping = mapping;
        this.columns = columns;
        this.aclLookup = aclLookup;
        this.text = mapping.textAmong(columns);
        wanted.addAll(mapping.required());
        wanted.addAll(text);
        mapping.action().ifPresent(wanted::add);
        mapping.aclInRow().ifPresent(acl -> wanted.addAll(acl.labels()));
        mapping.content().ifPresent(wanted::remove);
    }

    /** Emits the current row, and returns its watermark. */
    Optional<Watermark> emit(ResultSet result, Emitter out) throws SQLException, IOException {
        Row row = columns.read(result, wanted::contains);
        Optional<List<String>> key = mapping.keys().of(row);
        Optional<Url> url = mapping.crawlUrl().isPresent()
                ? row.in(mapping.crawlUrl()).flatMap(Url::parse)
                : key.map(mapping.keys()::urlOf);
        boolean isDelete =
                row.in(mapping.action()).filter("delete"::equalsIgnoreCase).isPresent();
        if (!row.unreadable().isEmpty() && (!isDelete || key.isEmpty())) {
            out.emit(rejected(url, "the driver cannot read its " + row.unreadable() + ": cast that to text"));
        } else if (key.isEmpty()) {
            out.emit(rejected(url, "a row has a null in its key"));
        } else if (url.isEmpty()) {
            out.emit(rejected(url, "the row " + key.get() + " has no valid URL"));
        } else if (isDelete) {
            out.emit(new Change.Delete(url.get()));
        } else {
            Access access = accessOf(row, key.get());
            // With an action column, the rows are a history, in which the later counts.
            boolean isSplit = mapping.action().isEmpty() && repeats.disagreeWith(url.get(), access);
            Item item = item(url.get(), isSplit ? Acl.nobody() : access, row, result);
            out.emit(mapping.crawlUrl().isPresent() ? new Change.Crawl(item, false, false) : item);
            if (isSplit) {
                out.emit(rejected(
                        url, "its rows name different readers, so it is closed to all: join grants by aclQuery"));
            }
        }
        return mapping.incremental()
                .map(Mapping.Incremental::watermark)
                .flatMap(column -> row.first(column).map(value -> new Watermark(columns.typeOf(column), value)));
    }

    /** A document that the row was to restrict must not stay public. */
    private Change rejected(Optional<Url> url, String cause) {
        Restriction ofAcl = mapping.crawlUrl().isPresent() ? Restriction.GIVEN : Restriction.OWN;
        return new Change.Rejected(url, Optional.empty(), mapping.acl().isPresent() ? ofAcl : Restriction.NONE, cause);
    }

    private Access accessOf(Row row, List<String> key) throws SQLException {
        return mapping.accessOf(row, aclLookup.isPresent() ? aclLookup.get().of(key, columns) : Acl.builder());
    }

    private Item item(Url url, Access access, Row row, ResultSet result) throws SQLException {
        Item.Builder item = Item.builder(url.toString(), access).metadata(Metadata.empty());
        row.in(mapping.title()).ifPresent(item::title);
        row.in(mapping.date()).flatMap(WrittenDate::parse).ifPresent(item::date);
        row.in(mapping.displayUrl()).flatMap(Url::parse).ifPresent(item::displayUrl);
        mapping.metadata().forEach(label -> row.all(label).forEach(value -> item.metadata(label, value)));
        if (mapping.content().isPresent()) {
            addBody(item, mapping.content().get(), row.in(mapping.contentType()).orElse(""), result);
        } else {
            item.text(text.stream().flatMap(label -> row.all(label).stream()).collect(Collectors.joining("\n")));
        }
        return item.build();
    }

    private void addBody(Item.Builder item, String column, String type, ResultSet result) throws SQLException {
        int index = columns.indexOf(column);
        if (columns.typeOf(column) == ColumnType.BINARY) {
            InputStream bytes = result.getBinaryStream(index);
            if (bytes == null) {
                item.text("");
            } else {
                item.body(type, () -> bytes);
            }
        } else {
            Reader characters = Objects.requireNonNullElseGet(result.getCharacterStream(index), Reader::nullReader);
            item.body(
                    (type.isEmpty() ? "text/plain" : type.split(";", 2)[0]) + "; charset=utf-8",
                    () -> ReaderInputStream.builder()
                            .setReader(characters)
                            .setCharset(UTF_8)
                            .get());
        }
    }
}
