package dev.latchkey.internal;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A private temporary folder that does not outlive a kill for long. Its process holds the lock on a file in it, which the system
 * releases however the process ends. Whoever creates the next such folder deletes those of the same account that nobody holds.
 */
public final class TemporaryFolder implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(TemporaryFolder.class);
    private static final String PREFIX = "latchkey-process-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "\\d+-\\d+-\\d+");
    private static final int MAX_TRIES = 3;

    /**
     * With POSIX, closing any channel on a file releases the whole process's lock on it. So a process must know its own folders
     * by their names, whichever class loader made them. The time tells it from an earlier process with the same id.
     */
    private static final String OWN_PREFIX = PREFIX
            + ProcessHandle.current().pid()
            + '-'
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .orElse(Instant.EPOCH)
                    .toEpochMilli()
            + '-';

    private final Path path;
    private final FileChannel lock;

    private TemporaryFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** The folder that the JVM has for temporary files. */
    public static Path defaultParent() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** A new folder. Those beside it whose processes have died are deleted. */
    public static TemporaryFolder createIn(Path parent) throws IOException {
        for (int tries = 0; tries < MAX_TRIES; tries++) {
            // Until it is locked, another process may take it for abandoned.
            Optional<TemporaryFolder> folder =
                    tryLock(Files.createTempDirectory(parent, OWN_PREFIX).toAbsolutePath());
            if (folder.isPresent()) {
                folder.get().deleteAbandonedIn(parent);
                return folder.get();
            }
        }
        throw new IOException("No folder in " + parent + " could be locked");
    }

    public Path path() {
        return path;
    }

    /** Deletes the folder with all that is in it. */
    @Override
    public void close() throws IOException {
        try (lock) {
            if (Files.exists(path)) {
                FileUtils.cleanDirectory(path.toFile());
            }
        }
        // Windows keeps the lock's file until it is closed.
        Files.deleteIfExists(path);
    }

    private static Optional<TemporaryFolder> tryLock(Path folder) throws IOException {
        Path file = folder.resolve("lock");
        FileChannel lock = null;
        try {
            lock = FileChannel.open(file, CREATE, WRITE, NOFOLLOW_LINKS);
            if (lock.tryLock() != null && Files.exists(file)) {
                return Optional.of(new TemporaryFolder(folder, lock));
            }
        } catch (NoSuchFileException | OverlappingFileLockException e) {
            LOG.debug("{} is being deleted", folder, e);
        } catch (IOException e) {
            IOUtils.closeQuietly(lock);
            throw e;
        }
        IOUtils.closeQuietly(lock);
        return Optional.empty();
    }

    private void deleteAbandonedIn(Path parent) {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + '*')) {
            UserPrincipal account = Files.getOwner(path);
            folders.forEach(folder -> deleteIfAbandoned(folder, account));
        } catch (IOException | DirectoryIteratorException | UnsupportedOperationException e) {
            LOG.debug("Could not look for abandoned folders in {}", parent, e);
        }
    }

    private static void deleteIfAbandoned(Path folder, UserPrincipal account) {
        try {
            String name = String.valueOf(folder.getFileName());
            if (NAME.matcher(name).matches()
                    && !name.startsWith(OWN_PREFIX)
                    && Files.isDirectory(folder, NOFOLLOW_LINKS)
                    && Files.getOwner(folder, NOFOLLOW_LINKS).equals(account)) {
                IOUtils.close(tryLock(folder).orElse(null));
            }
        } catch (IOException e) {
            LOG.debug("Could not delete the abandoned folder {}", folder, e);
        }
    }
}
