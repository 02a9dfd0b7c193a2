package dev.latchkey.state.spi;

import static java.util.stream.Collectors.joining;

import java.sql.JDBCType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A statement for many items. An engine that {@linkplain Engine#takesArrays takes arrays} runs it once, with an array for each
 * parameter. Another runs it once for each item.
 *
 * @param head the statement up to where a {@code FROM} clause would stand, with parameters numbered as {@code ?1}
 * @param tail the rest
 * @param types of the parameters
 */
record BulkStatement(String head, String tail, List<JDBCType> types) {
    /** The values that all items have for one parameter. */
    record Column(JDBCType type, List<@Nullable Object> values) {}

    String forOneItem() {
        return head + " " + tail;
    }

    String forArrays() {
        String arrays = types.stream().map(type -> "CAST(? AS " + type + "[])").collect(joining(", "));
        String names = IntStream.rangeClosed(1, types.size())
                .mapToObj(number -> "value" + number)
                .collect(joining(", "));
        return withColumns(head) + " FROM unnest(" + arrays + ") AS item (" + names + ") " + withColumns(tail);
    }

    /** The parameters of {@link #forArrays}, from those of each item. */
    Object[] columnsOf(List<@Nullable Object[]> items) {
        return IntStream.range(0, types.size())
                .mapToObj(index -> new Column(
                        types.get(index),
                        items.stream()
                                .<@Nullable Object>map(item -> item[index])
                                .toList()))
                .toArray();
    }

    private static String withColumns(String sql) {
        return sql.replace("?", "item.value");
    }
}
