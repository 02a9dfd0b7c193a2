package dev.latchkey.state.sqlite;

import dev.latchkey.internal.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteJDBCLoader;

/**
 * Loads SQLite's native library. Left to itself, the driver unpacks a new copy for each process and deletes it only at an orderly
 * exit. Here it unpacks it into a {@link TemporaryFolder}, which goes as soon as the library is loaded.
 */
final class NativeLibrary {
    private static final Logger LOG = LoggerFactory.getLogger(NativeLibrary.class);
    private static final String FOLDER_PROPERTY = "org.sqlite.tmpdir";
    private static final AtomicBoolean LOADED = new AtomicBoolean();

    private NativeLibrary() {}

    /** It takes the lock under which the driver loads, so that no other user of the driver meets the changed property. */
    @SuppressWarnings("LockOnNonEnclosingClassLiteral")
    static void load() throws SQLException {
        synchronized (SQLiteJDBCLoader.class) {
            if (!LOADED.get()) {
                loadThroughOwnFolder();
                LOADED.set(true);
            }
        }
    }

    private static void loadThroughOwnFolder() throws SQLException {
        Optional<String> chosen = Optional.ofNullable(System.getProperty(FOLDER_PROPERTY));
        Path parent = chosen.map(Path::of).orElseGet(TemporaryFolder::defaultParent);
        try (TemporaryFolder folder = TemporaryFolder.createIn(parent)) {
            System.setProperty(FOLDER_PROPERTY, folder.path().toString());
            initialize(parent);
        } catch (IOException e) {
            // Windows keeps a loaded library, and a later process deletes it. An installed one needs no folder.
            LOG.debug("Could not create or delete a folder in {}", parent, e);
        } finally {
            chosen.ifPresentOrElse(
                    folder -> System.setProperty(FOLDER_PROPERTY, folder), () -> System.clearProperty(FOLDER_PROPERTY));
        }
        initialize(parent);
    }

    /** Does nothing once it has succeeded. A failure within the driver's own first connection would last as long as the JVM. */
    private static void initialize(Path parent) throws SQLException {
        try {
            SQLiteJDBCLoader.initialize();
        } catch (Exception e) {
            throw new SQLException(
                    "SQLite's native library cannot be unpacked and loaded in the temporary folder " + parent + ": "
                            + e.getMessage(),
                    e);
        }
    }
}
