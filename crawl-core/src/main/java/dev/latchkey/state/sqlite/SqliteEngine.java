package dev.latchkey.state.sqlite;

import dev.latchkey.state.spi.Engine;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** SQLite, on a file's URI or {@code :memory:}. */
record SqliteEngine(String address, boolean readOnly) implements Engine {
    @Override
    public String location() {
        return "at " + address;
    }

    @Override
    public Connection connect() throws SQLException {
        NativeLibrary.load();
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(readOnly);
        config.setGetGeneratedKeys(false);
        Connection connection = config.createConnection("jdbc:sqlite:" + address);
        connection.setAutoCommit(false);
        return connection;
    }

    @Override
    public boolean isSoleWriter() {
        return !readOnly;
    }

    @Override
    public String identity() {
        return "INTEGER PRIMARY KEY";
    }

    @Override
    public String byteOrder() {
        return "BINARY";
    }

    @Override
    public String keyOf(String column) {
        return column;
    }

    @Override
    public String microsecondsNow() {
        return "CAST(unixepoch('subsec') * 1000000 AS BIGINT)";
    }

    /** For a string, the driver's native code would first construct a buffer, which costs more than the rest. */
    @Override
    public Optional<String> text(ResultSet result, String column) throws SQLException {
        return Optional.ofNullable(result.getBytes(column)).map(bytes -> new String(bytes, StandardCharsets.UTF_8));
    }

    @Override
    public String adviceOn(SQLException failure) {
        boolean isDamaged = failure.getErrorCode() == SQLiteErrorCode.SQLITE_CORRUPT.code
                || failure.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code;
        return isDamaged
                ? ". It is damaged. Restore the folder from a backup, or delete the files crawl-state.db*: the next opening"
                        + " rebuilds the state from the index"
                : "";
    }
}
