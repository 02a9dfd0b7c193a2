package dev.latchkey.state.sqlite;

import dev.latchkey.state.Binding;
import dev.latchkey.state.CrawlRecords;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Leases;
import dev.latchkey.state.spi.Database;
import dev.latchkey.state.spi.Engine;
import dev.latchkey.state.spi.Format1;
import dev.latchkey.state.spi.Schema;
import dev.latchkey.state.spi.Sharing;
import dev.latchkey.state.spi.SqlBinding;
import dev.latchkey.state.spi.SqlRecords;
import dev.latchkey.state.spi.SqlState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;

/** Opens crawl state in SQLite. One process writes it, and others may read it meanwhile. */
public final class SqliteState {
    private static final String FILE_NAME = "crawl-state.db";

    /** In this mode a commit survives a kill without waiting for the disk. */
    private static final List<String> MODE = List.of("PRAGMA journal_mode = WAL", "PRAGMA synchronous = NORMAL");

    /** A crawl writes the same pages again and again, so a journal of 16 MB and a cache of 8 MB spare most of the copying. */
    private static final List<String> SIZES = List.of("PRAGMA wal_autocheckpoint = 4000", "PRAGMA cache_size = -8000");

    private SqliteState() {}

    /**
     * Opens or creates the state in a folder. One of an earlier format is migrated.
     *
     * @throws IOException if it is of an unknown format version; it is then left untouched
     */
    public static CrawlState open(Path folder) throws IOException {
        createPrivatelyIn(folder);
        return open(addressIn(folder));
    }

    /** Opens the existing state in a folder for diagnostics only. A crawl may be running meanwhile. */
    public static CrawlRecords openReadOnly(Path folder) throws IOException {
        return opening(new SqliteEngine(addressIn(folder), true), database -> {
            database.inTransaction(() -> formatOf(database) == 1 && database.execute(Format1.VIEWS));
            return new SqlRecords(database);
        });
    }

    /** Where the state in a folder stands, without changing the folder. Empty if it has none that numbers commits. */
    public static Optional<Binding.Position> positionIn(Path folder) throws IOException {
        // With no journal there is no writer, and SQLite need not create the files that it shares with one.
        String mode = Files.exists(folder.resolve(FILE_NAME + "-wal")) ? "" : "?immutable=1";
        try (Database database = new Database(new SqliteEngine(addressIn(folder) + mode, true))) {
            return database.inTransaction(
                    () -> formatOf(database) > 1 ? Optional.of(SqlBinding.position(database)) : Optional.empty());
        }
    }

    /** Whether a folder holds crawl state. */
    public static boolean existsIn(Path folder) {
        return Files.isRegularFile(folder.resolve(FILE_NAME));
    }

    /** Whether a folder holds crawl state that this account may read. */
    public static boolean isReadableIn(Path folder) {
        return Files.isReadable(folder.resolve(FILE_NAME));
    }

    /** State that lasts until it is closed. */
    public static CrawlState inMemory() throws IOException {
        return open(":memory:");
    }

    private static CrawlState open(String address) throws IOException {
        Engine engine = new SqliteEngine(address, false);
        return opening(engine, database -> {
            long format = database.inTransaction(() -> formatOf(database));
            database.outsideTransaction(() -> database.execute(MODE) && database.execute(SIZES));
            if (format < Schema.FORMAT_VERSION) {
                database.inTransaction(() -> upgrade(database, engine, format));
            }
            return new SqlState(database, new Alone(database));
        });
    }

    private static <T> T opening(Engine engine, IOFunction<Database, T> open) throws IOException {
        Database database = new Database(engine);
        try {
            return open.apply(database);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(database, e::addSuppressed);
            throw e;
        }
    }

    /** The format version, or 0 if there are no tables yet. */
    private static long formatOf(Database database) throws SQLException {
        long version = database.number("PRAGMA user_version");
        if (version != 0) {
            Schema.check(version);
        }
        return version;
    }

    private static boolean upgrade(Database database, Engine engine, long format) throws SQLException {
        if (format == 0) {
            database.execute(Schema.of(engine));
        } else {
            Format1.migrate(database);
        }
        return database.execute(List.of("PRAGMA user_version = " + Schema.FORMAT_VERSION));
    }

    /** It names secure documents and holds their fed metadata. SQLite gives its journal the same mode. */
    private static void createPrivatelyIn(Path folder) throws IOException {
        Files.createDirectories(folder);
        if (!existsIn(folder)
                && folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createFile(
                    folder.resolve(FILE_NAME),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
    }

    private static String addressIn(Path folder) {
        return folder.resolve(FILE_NAME).toUri().toString();
    }

    private record Alone(Database database) implements Sharing {
        @Override
        public Optional<Leases> leases() {
            return Optional.empty();
        }

        @Override
        public void agreeOnIndex(String indexId) {}

        @Override
        public void agreeOnConfig(String configFingerprint) {}

        @Override
        public boolean pin(Lease lease) {
            return true;
        }

        /** Old rows linger in free pages and in the journal, so the file is written anew and the journal is emptied. */
        @Override
        public void purge() throws IOException {
            database.outsideTransaction(() -> {
                database.execute(List.of("VACUUM"));
                if (database.number("PRAGMA wal_checkpoint(TRUNCATE)") != 0) {
                    throw new SQLException(
                            "another process is reading it, so its journal cannot be emptied. Try again");
                }
                return true;
            });
        }

        /** No transaction comes in between, since each needs the database's monitor. */
        @Override
        public void backUp(Path folder, CrawlState.Action first) throws IOException {
            synchronized (database) {
                first.run();
                createPrivatelyIn(folder);
                database.outsideTransaction(() -> database.update("VACUUM INTO ?", addressIn(folder)));
            }
        }

        @Override
        public void close() {}
    }
}
