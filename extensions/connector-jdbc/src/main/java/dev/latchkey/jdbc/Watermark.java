package dev.latchkey.jdbc;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.Set;

/** The greatest value seen in a column that grows with each change. */
record Watermark(ColumnType type, String value) {
    private static final Set<ColumnType> ORDERED_TYPES =
            Set.of(ColumnType.NUMBER, ColumnType.TIMESTAMP, ColumnType.ZONED_TIMESTAMP, ColumnType.DATE);

    static void check(ColumnType type, String column) {
        if (!ORDERED_TYPES.contains(type)) {
            throw new IllegalArgumentException(
                    "The watermark " + column + " must be a timestamp, a date or a number: cast it to one");
        }
    }

    /** Empty if the checkpoint was made for other queries. */
    static Optional<Watermark> parse(String checkpoint, String setup) {
        String[] parts = checkpoint.split(" ", -1);
        return parts.length == 3 && parts[0].equals(setup)
                ? Optional.of(new Watermark(ColumnType.valueOf(parts[1]), parts[2]))
                : Optional.empty();
    }

    String asCheckpoint(String setup) {
        return setup + ' ' + type + ' ' + value;
    }

    /** Whether it is a time or a day, and a later one. */
    boolean isAfter(Instant time) {
        return switch (type) {
            case TIMESTAMP, ZONED_TIMESTAMP -> Instant.parse(value).isAfter(time);
            case DATE -> LocalDate.parse(value).isAfter(LocalDate.ofInstant(time, ZoneOffset.UTC));
            default -> false;
        };
    }

    Watermark max(Watermark other) {
        boolean isLess = type != other.type
                || switch (type) {
                    case TIMESTAMP, ZONED_TIMESTAMP -> Instant.parse(value).isBefore(Instant.parse(other.value));
                    case DATE -> LocalDate.parse(value).isBefore(LocalDate.parse(other.value));
                    default -> new BigDecimal(value).compareTo(new BigDecimal(other.value)) < 0;
                };
        return isLess ? other : this;
    }

    /** Binds a value somewhat below it to every parameter, so that no tie is missed whether the query says &gt; or &ge;. */
    void bindBelow(PreparedStatement statement, int parameters, Duration overlap) throws SQLException {
        String below = switch (type) {
            case TIMESTAMP, ZONED_TIMESTAMP ->
                Instant.parse(value).minus(overlap).toString();
            case DATE -> LocalDate.parse(value).minusDays(1).toString();
            default -> new BigDecimal(value).subtract(BigDecimal.ONE).toPlainString();
        };
        for (int parameter = 1; parameter <= parameters; parameter++) {
            type.bind(statement, parameter, below);
        }
    }
}
