package dev.latchkey.state.spi;

import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One connection's statements, which stay open for reuse. Their parameters are all {@code ?}, or all numbered as {@code ?1}. */
final class Statements {
    private static final Pattern PARAMETER = Pattern.compile("\\?(\\d+)");

    private final Connection connection;
    private final Engine engine;
    private final Map<String, Prepared> prepared = new HashMap<>();

    Statements(Connection connection, Engine engine) {
        this.connection = connection;
        this.engine = engine;
    }

    Connection connection() {
        return connection;
    }

    PreparedStatement bind(String sql, @Nullable Object... values) throws SQLException {
        Prepared known = prepared.get(sql);
        if (known == null) {
            known = new Prepared(connection, sql, values.length);
            prepared.put(sql, known);
        }
        for (int index = 0; index < known.valueIndexes.length; index++) {
            Object value = values[known.valueIndexes[index]];
            known.statement.setObject(index + 1, stored(value));
        }
        return known.statement;
    }

    private @Nullable Object stored(@Nullable Object value) throws SQLException {
        if (value instanceof BulkStatement.Column column) {
            return arrayOf(column);
        }
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        return value instanceof String text ? engine.escape(text) : value;
    }

    private Array arrayOf(BulkStatement.Column column) throws SQLException {
        @Nullable Object[] elements = new Object[column.values().size()];
        for (int index = 0; index < elements.length; index++) {
            elements[index] = stored(column.values().get(index));
        }
        return connection.createArrayOf(column.type().getName(), elements);
    }

    void forget() throws SQLException {
        for (Prepared known : prepared.values()) {
            known.statement.close();
        }
        prepared.clear();
    }

    private static final class Prepared {
        final PreparedStatement statement;
        final int[] valueIndexes;

        Prepared(Connection connection, String sql, int values) throws SQLException {
            int[] numbered = PARAMETER
                    .matcher(sql)
                    .results()
                    .mapToInt(parameter -> Integer.parseInt(parameter.group(1)) - 1)
                    .toArray();
            this.valueIndexes =
                    numbered.length > 0 ? numbered : IntStream.range(0, values).toArray();
            this.statement = connection.prepareStatement(PARAMETER.matcher(sql).replaceAll("?"));
        }
    }
}
