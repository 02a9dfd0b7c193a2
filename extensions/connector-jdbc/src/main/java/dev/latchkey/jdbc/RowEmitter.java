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
import java.sql.SQLDataException;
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
    private long rowNumber;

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
        rowNumber++;
        Row row = columns.read(result, wanted::contains);
        Optional<List<String>> key = mapping.keys().of(row);
        Optional<Url> url = mapping.crawlUrl().isPresent()
                ? row.in(mapping.crawlUrl()).flatMap(Url::parse)
                : key.map(mapping.keys()::urlOf);
        if (key.isEmpty()) {
            rejectWithoutKey(url, row, out);
        } else if (url.isEmpty()) {
            out.emit(rejected(url, "the row " + key.get() + " has no valid URL"));
        } else if (row.in(mapping.action()).filter("delete"::equalsIgnoreCase).isPresent()) {
            out.emit(new Change.Delete(url.get()));
        } else {
            put(url.get(), key.get(), row, result, out);
        }
        return mapping.incremental()
                .map(Mapping.Incremental::watermark)
                .flatMap(column -> row.first(column).map(value -> new Watermark(columns.typeOf(column), value)));
    }

    /** Emits a row whatever is wrong with it, since its earlier version may have readers who have been removed. */
    private void put(Url url, List<String> key, Row row, ResultSet result, Emitter out)
            throws SQLException, IOException {
        Optional<String> fault = Optional.of(row.unreadable())
                .filter(labels -> !labels.isEmpty())
                .map(labels ->
                        "the driver cannot read its " + labels + ", so it is indexed without: cast that to text");
        Access access;
        try {
            access = accessOf(row, key);
        } catch (SQLDataException e) {
            access = Acl.nobody();
            fault = Optional.of(e.getMessage() + ", so it is closed to all");
        }
        // With an action column, the rows are a history, in which the later counts.
        if (mapping.action().isEmpty() && repeats.disagreeWith(url, access)) {
            access = Acl.nobody();
            fault = Optional.of("its rows name different readers, so it is closed to all: join grants by aclQuery");
        }
        Item item = item(url, access, row, result);
        out.emit(mapping.crawlUrl().isPresent() ? new Change.Crawl(item, false, false) : item);
        if (fault.isPresent()) {
            out.emit(rejected(Optional.of(url), fault.get()));
        }
    }

    /** A row without a key has a URL only if it names a page for the crawler. Who may read that page is then unknown. */
    private void rejectWithoutKey(Optional<Url> page, Row row, Emitter out) throws IOException {
        if (page.isPresent() && mapping.acl().isPresent()) {
            out.emit(new Change.PutAcl(page.get(), Acl.nobody()));
        }
        List<String> unreadable = mapping.keys().columns().stream()
                .filter(row.unreadable()::contains)
                .toList();
        String fault = unreadable.isEmpty()
                ? "has a null in its key"
                : "has a key whose " + unreadable + " the driver cannot read: cast that to text";
        out.emit(rejected(page, "row " + rowNumber + " of the result " + fault));
    }

    /** It only reports the row, whose access has been emitted or closed before. */
    private static Change rejected(Optional<Url> url, String cause) {
        return new Change.Rejected(url, Optional.empty(), Restriction.NONE, cause);
    }

    private Access accessOf(Row row, List<String> key) throws SQLException {
        return mapping.accessOf(row, aclLookup.isPresent() ? aclLookup.get().of(key, columns) : Acl.builder());
    }

    private Item item(Url url, Access access, Row row, ResultSet result) throws SQLException {
        Item.Builder item = Item.builder(url.toString(), access).metadata(Metadata.empty());
        row.in(mapping.title()).ifPresent(item::title);
        row.in(mapping.date()).flatMap(WrittenDate::parse).ifPresent(item::date);
        row.in(mapping.displayUrl()).flatMap(Url::parseLink).ifPresent(item::displayUrl);
        mapping.metadata().forEach(name -> row.all(Columns.fold(name)).forEach(value -> item.metadata(name, value)));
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
