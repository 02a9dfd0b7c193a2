package dev.latchkey.smb;

import java.io.IOException;
import java.io.InputStream;

/** The bytes of an open file, which it closes. */
final class FileBytes extends InputStream {
    private final Route route;
    private long position;

    FileBytes(Route route) {
        this.route = route;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        int read = position < route.file().size() ? route.file().read(position, buffer, offset, length) : -1;
        position += Math.max(0, read);
        return read;
    }

    @Override
    public void close() throws IOException {
        route.close();
    }
}
