package dev.latchkey.extract;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * Takes bytes into memory while they are few, and then into a temporary file. The system deletes that file however the process
 * ends: with POSIX it has no name from the start. Every failure of the file is a {@link LocalFaultException}.
 */
final class Spool extends OutputStream {
    private static final int MAX_IN_MEMORY = 256 * 1024;

    /** The JDK keeps for each thread a buffer outside the heap, as large as the most that it has read or written at once. */
    private static final int MAX_AT_ONCE = 64 * 1024;

    private ByteArrayOutputStream memory = new ByteArrayOutputStream();
    private @Nullable FileChannel file;

    @Override
    public void write(int next) throws LocalFaultException {
        write(new byte[] {(byte) next}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws LocalFaultException {
        try {
            if (file == null && (long) memory.size() + length > MAX_IN_MEMORY) {
                file = FileChannel.open(Files.createTempFile("latchkey-", ".spool"), READ, WRITE, DELETE_ON_CLOSE);
                append(file, memory.toByteArray(), 0, memory.size());
                memory = new ByteArrayOutputStream(0);
            }
            if (file == null) {
                memory.write(bytes, offset, length);
            } else {
                append(file, bytes, offset, length);
            }
        } catch (IOException e) {
            throw LocalFaultException.ofTemporaryFile(e);
        }
    }

    /** What has been written. Closing the result deletes the file. */
    RawContent toContent(String fileName, String contentType) throws LocalFaultException {
        return file == null
                ? RawContent.of(fileName, contentType, memory.toByteArray())
                : contentOf(fileName, contentType, file);
    }

    /** The bytes of an open file, which the result closes. */
    static RawContent contentOf(String fileName, String contentType, FileChannel file) throws LocalFaultException {
        try {
            return new RawContent(fileName, contentType, file.size(), end -> new FileStream(file, end), file);
        } catch (IOException e) {
            throw LocalFaultException.ofTemporaryFile(e);
        }
    }

    /** Deletes the file, for bytes that will not become content. */
    void discard() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    private static void append(FileChannel file, byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            done += file.write(ByteBuffer.wrap(bytes, offset + done, Math.min(MAX_AT_ONCE, length - done)));
        }
    }

    /** Reads from a position of its own, and leaves the file open. */
    private static final class FileStream extends InputStream {
        private final FileChannel file;
        private final long end;
        private long position;

        FileStream(FileChannel file, long end) {
            this.file = file;
            this.end = end;
        }

        @Override
        public int read() throws LocalFaultException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws LocalFaultException {
            if (length > 0 && position == end) {
                return -1;
            }
            try {
                int wanted = (int) Math.min(Math.min(MAX_AT_ONCE, length), end - position);
                int count = file.read(ByteBuffer.wrap(buffer, offset, wanted), position);
                position += Math.max(0, count);
                return count;
            } catch (IOException e) {
                throw LocalFaultException.ofTemporaryFile(e);
            }
        }
    }
}
