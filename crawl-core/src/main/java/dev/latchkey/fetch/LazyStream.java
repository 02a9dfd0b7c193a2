package dev.latchkey.fetch;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** See {@link Content#lazily}. */
final class LazyStream extends InputStream {
    private final Content.Opener opener;
    private @Nullable InputStream stream;

    LazyStream(Content.Opener opener) {
        this.opener = opener;
    }

    @Override
    public int read() throws IOException {
        return opened().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        return opened().read(buffer, offset, length);
    }

    @Override
    public void close() throws IOException {
        if (stream != null) {
            stream.close();
        }
    }

    private InputStream opened() throws IOException {
        if (stream == null) {
            stream = opener.open();
        }
        return stream;
    }
}
