package dev.latchkey.state.sqlite;

import dev.latchkey.state.CrawlRecords;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Leases;
import dev.latchkey.state.internal.Database;
import dev.latchkey.state.internal.Engine;
import dev.latchkey.state.internal.Schema;
import dev.latchkey.state.internal.Sharing;
import dev.latchkey.state.internal.SqlRecords;
import dev.latchkey.state.internal.SqlState;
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

    private SqliteState() {}

    /**
     * Opens or creates the state in a folder.
     *
     * @throws IOException if it is of another format version; it is then left untouched
     */
    public static CrawlState open(Path folder) throws IOException {
        createPrivatelyIn(folder);
        return open(addressIn(folder));
    }

    /** Opens the existing state in a folder for diagnostics only. A crawl may be running meanwhile. */
    public static CrawlRecords openReadOnly(Path folder) throws IOException {
        return opening(new SqliteEngine(addressIn(folder), true), database -> {
            database.inTransaction(() -> exists(database));
            return new SqlRecords(database);
        });
    }

    /** Whether a folder holds crawl state. */
    public static boolean existsIn(Path folder) {
        return Files.isRegularFile(folder.resolve(FILE_NAME));
    }

    /** State that lasts until it is closed. */
    public static CrawlState inMemory() throws IOException {
        return open(":memory:");
    }

    private static CrawlState open(String address) throws IOException {
        Engine engine = new SqliteEngine(address, false);
        return opening(engine, database -> {
            boolean exists = database.inTransaction(() -> exists(database));
            database.outsideTransaction(() -> database.execute(MODE));
            if (!exists) {
                database.inTransaction(() -> database.execute(Schema.of(engine))
                        && database.execute(List.of("PRAGMA user_version = " + Schema.FORMAT_VERSION)));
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

    private static boolean exists(Database database) throws SQLException {
        long version = database.number("PRAGMA user_version");
        if (version != 0) {
            Schema.check(version);
        }
        return version != 0;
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
        public void join(String settings) {}

        @Override
        public boolean pin(Lease lease) {
            return true;
        }

        @Override
        public long nextStamp() {
            return 1;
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
