package dev.latchkey.lucene;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.Lock;
import org.apache.lucene.util.IOUtils;

/**
 * A folder that survives an interrupt in the middle of a put, which may flush. An interrupt closes the channel that its thread next uses, which
 * in Lucene's own directory gives up the write lock, or fails a flush and with it the writer.
 */
final class UninterruptedDirectory extends FilterDirectory {
    private final Path folder;

    UninterruptedDirectory(Path folder) throws IOException {
        super(FSDirectory.open(folder));
        this.folder = folder;
    }

    /** The index holds the text of secure documents, so other accounts on the machine are kept out. */
    static void createPrivately(Path folder) throws IOException {
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
    }

    @Override
    public IndexInput openInput(String name, IOContext context) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            while (true) {
                try {
                    return in.openInput(name, context);
                } catch (IOException e) {
                    if (!Thread.interrupted()) {
                        throw e;
                    }
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public Lock obtainLock(String name) throws IOException {
        Lock lock = in.obtainLock(name);
        try {
            return new FileCheckedLock(lock, folder.resolve(name));
        } catch (IOException e) {
            IOUtils.closeWhileHandlingException(lock);
            throw e;
        }
    }

    /** Notices that its file was deleted or replaced, without touching the channel that holds the lock. */
    private static final class FileCheckedLock extends Lock {
        private final Lock held;
        private final Path file;
        private final FileTime created;
        private volatile boolean released;

        FileCheckedLock(Lock held, Path file) throws IOException {
            this.held = held;
            this.file = file;
            this.created = creationOf(file);
        }

        @Override
        public void ensureValid() throws IOException {
            if (released || !created.equals(creationOf(file))) {
                throw new AlreadyClosedException("The lock " + file + " is no longer held");
            }
        }

        @Override
        public void close() throws IOException {
            released = true;
            held.close();
        }

        private static FileTime creationOf(Path file) throws IOException {
            return Files.readAttributes(file, BasicFileAttributes.class).creationTime();
        }
    }
}
