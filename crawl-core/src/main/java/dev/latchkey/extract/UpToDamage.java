package dev.latchkey.extract;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.CompressorInputStream;

/**
 * Unpacked bytes, which end where they can no longer be read: at a cut, or at padding or junk after the last part of a
 * compressed file. Detection reads ahead, so a failure there would lose the text before it too.
 */
final class UpToDamage extends InputStream {
    private final InputStream source;
    private boolean damaged;

    UpToDamage(InputStream source) {
        this.source = source;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        if (damaged) {
            return -1;
        }
        long before = decompressed();
        try {
            return source.read(buffer, offset, length);
        } catch (IOException e) {
            damaged = true;
            // A decompressor fails with the last of its output already in the buffer.
            int last = (int) (decompressed() - before);
            return last > 0 ? last : -1;
        }
    }

    boolean hasMetDamage() {
        return damaged;
    }

    private long decompressed() {
        return source instanceof CompressorInputStream decompressor ? decompressor.getBytesRead() : 0;
    }
}
