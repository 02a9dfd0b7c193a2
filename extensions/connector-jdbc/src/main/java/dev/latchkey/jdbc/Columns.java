package dev.latchkey.jdbc;

import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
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
    /** The class of SQL states that blame a value, and not the query or the connection. */
    private static final String DATA_EXCEPTION = "22";

    /** What MySQL's driver says of a value that it cannot convert, such as the date 0000-00-00. */
    private static final String ILLEGAL_ARGUMENT = "S1009";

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
        List<String> unreadable = new ArrayList<>();
        for (Map.Entry<String, Column> named : columns.entrySet()) {
            try {
                if (wanted.test(named.getKey())) {
                    values.put(named.getKey(), valuesOf(row, named.getValue()));
                }
            } catch (SQLException e) {
                if (!blamesValue(e)) {
                    throw e;
                }
                unreadable.add(named.getKey());
            } catch (DateTimeException | IllegalArgumentException e) {
                // Drivers let these through from the JDK's calendars and parsers, for a date such as 2024-00-00.
                unreadable.add(named.getKey());
            }
        }
        return new Row(values, unreadable);
    }

    private static boolean blamesValue(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        return state.startsWith(DATA_EXCEPTION) || state.equals(ILLEGAL_ARGUMENT);
    }

    private static List<String> valuesOf(ResultSet row, Column column) throws SQLException {
        if (column.type() != ColumnType.ARRAY) {
            return column.type().read(row, column.index()).stream().toList();
        }
        Array array = row.getArray(column.index());
        return array == null ? List.of() : elementsOf(array.getArray()).toList();
    }

    /** PostgreSQL gives an array of several dimensions as arrays within an array. */
    private static Stream<String> elementsOf(Object value) {
        return value instanceof Object[] elements
                ? Stream.of(elements).filter(Objects::nonNull).flatMap(Columns::elementsOf)
                : Stream.of(value.toString());
    }

    private Column column(String label) {
        require(List.of(label));
        return Objects.requireNonNull(columns.get(label));
    }
}
