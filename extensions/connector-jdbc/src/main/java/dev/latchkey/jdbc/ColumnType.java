package dev.latchkey.jdbc;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import java.util.UUID;

/** How a column's values become text, and go back into a statement. */
enum ColumnType {
    NUMBER,
    /** One without a zone is read as UTC, which has no gaps, so it binds back as it was whatever the JVM's zone. */
    TIMESTAMP,
    /** It is bound with its offset, since a database reads a time without one in the zone of the session. */
    ZONED_TIMESTAMP,
    DATE,
    BINARY,
    UUID_TEXT,
    ARRAY,
    TEXT;

    private static final int SQL_SERVER_DATETIMEOFFSET = -155;
    private static final int ORACLE_TIMESTAMP_WITH_ZONE = -101;
    private static final int ORACLE_TIMESTAMP_WITH_LOCAL_ZONE = -102;

    static ColumnType of(int sqlType, String name) {
        if (name.equalsIgnoreCase("uuid")) {
            return UUID_TEXT;
        }
        return switch (sqlType) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.NUMERIC, Types.DECIMAL -> NUMBER;
            // SQL Server reads a time without an offset as UTC.
            case Types.TIMESTAMP, SQL_SERVER_DATETIMEOFFSET -> TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE, ORACLE_TIMESTAMP_WITH_ZONE, ORACLE_TIMESTAMP_WITH_LOCAL_ZONE ->
                ZONED_TIMESTAMP;
            case Types.DATE -> DATE;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> BINARY;
            case Types.ARRAY -> ARRAY;
            default -> TEXT;
        };
    }

    Optional<String> read(ResultSet row, int column) throws SQLException {
        return switch (this) {
            case NUMBER -> Optional.ofNullable(row.getBigDecimal(column)).map(BigDecimal::toPlainString);
            case TIMESTAMP ->
                Optional.ofNullable(row.getTimestamp(column, utc()))
                        .map(time -> time.toInstant().toString());
            case ZONED_TIMESTAMP ->
                Optional.ofNullable(row.getObject(column, OffsetDateTime.class))
                        .map(time -> time.toInstant().toString());
            case DATE ->
                Optional.ofNullable(row.getDate(column))
                        .map(day -> day.toLocalDate().toString());
            case BINARY -> Optional.ofNullable(row.getBytes(column)).map(HexFormat.of()::formatHex);
            case UUID_TEXT, ARRAY, TEXT -> Optional.ofNullable(row.getString(column));
        };
    }

    void bind(PreparedStatement statement, int parameter, String value) throws SQLException {
        switch (this) {
            case NUMBER -> bindNumber(statement, parameter, value);
            case TIMESTAMP -> statement.setTimestamp(parameter, Timestamp.from(Instant.parse(value)), utc());
            case ZONED_TIMESTAMP ->
                statement.setObject(parameter, Instant.parse(value).atOffset(ZoneOffset.UTC));
            case DATE -> statement.setDate(parameter, Date.valueOf(LocalDate.parse(value)));
            case BINARY -> statement.setBytes(parameter, HexFormat.of().parseHex(value));
            case UUID_TEXT -> statement.setObject(parameter, UUID.fromString(value));
            case ARRAY, TEXT -> statement.setString(parameter, value);
        }
    }

    /** Compared with a decimal, an integer column would not use its index. */
    private static void bindNumber(PreparedStatement statement, int parameter, String value) throws SQLException {
        if (value.matches("-?\\d{1,18}")) {
            statement.setLong(parameter, Long.parseLong(value));
        } else {
            statement.setBigDecimal(parameter, new BigDecimal(value));
        }
    }

    private static Calendar utc() {
        return Calendar.getInstance(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
    }
}
