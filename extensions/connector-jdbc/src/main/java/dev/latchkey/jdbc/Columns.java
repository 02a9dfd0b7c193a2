package dev.latchkey.jdbc;

import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The columns of one query, by their labels in lower case. */
final class Columns {
    private record Column(int index, ColumnType type) {}

    private final String query;
    private final Map<String, Column> columns = new LinkedHashMap<>();

    /** The query's name is for messages. */
    Columns(String query, ResultSetMetaData described) throws SQLException {
        this.query = query;
        for (int index = 1; index <= described.getColumnCount(); index++) {
            String label = fold(described.getColumnLabel(index));
            ColumnType type = ColumnType.of(described.getColumnType(index), described.getColumnTypeName(index));
            if (columns.put(label, new Column(index, type)) != null) {
                throw new IllegalArgumentException(
                        "The " + query + " has two columns " + label + ": rename one with AS");
            }
        }
    }

    static String fold(String label) {
        return label.strip().toLowerCase(Locale.ROOT);
    }

    Set<String> labels() {
        return columns.keySet();
    }

    Columns require(Collection<String> labels) {
        for (String label : labels) {
            if (!columns.containsKey(label)) {
                throw new IllegalArgumentException("The " + query + " has no column " + label + ", only " + labels());
            }
        }
        return this;
    }

    ColumnType typeOf(String label) {
        return column(label).type();
    }

    int indexOf(String label) {
        return column(label).index();
    }

    /** The wanted values that are not null. Some drivers give each column once only, and from left to right. */
    Row read(ResultSet row, Predicate<String> wanted) throws SQLException {
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (Map.Entry<String, Column> named : columns.entrySet()) {
            if (wanted.test(named.getKey())) {
                values.put(named.getKey(), valuesOf(row, named.getValue()));
            }
        }
        return new Row(values);
    }

    private static List<String> valuesOf(ResultSet row, Column column) throws SQLException {
        if (column.type() != ColumnType.ARRAY) {
            return column.type().read(row, column.index()).stream().toList();
        }
        Array array = row.getArray(column.index());
        return array == null
                ? List.of()
                : Stream.of((Object[]) array.getArray())
                        .filter(Objects::nonNull)
                        .map(Object::toString)
                        .toList();
    }

    private Column column(String label) {
        require(List.of(label));
        return Objects.requireNonNull(columns.get(label));
    }
}
