package dev.latchkey.feed;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;

/**
 * Keeps a folder to one intake. With POSIX, closing any channel on a file releases the whole process's lock on it. So a second
 * intake in this JVM is turned away at a guard, whose lock the JVM remembers regardless, and never opens the file that keeps
 * other processes out. That has the name by which a crawl of local files knows to leave a folder alone.
 */
record FolderLock(FileChannel guard, FileChannel lock) implements Closeable {
    static FolderLock on(Path folder) throws IOException {
        FileChannel guard = take(folder, "guard");
        try {
            return new FolderLock(guard, take(folder, "write.lock"));
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(guard);
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        try (guard) {
            lock.close();
        }
    }

    private static FileChannel take(Path folder, String name) throws IOException {
        FileChannel file = FileChannel.open(folder.resolve(name), CREATE, WRITE);
        try {
            if (file.tryLock() == null) {
                throw new OverlappingFileLockException();
            }
            return file;
        } catch (OverlappingFileLockException e) {
            file.close();
            throw new IOException("Another intake has " + folder + " open", e);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }
}
