package dev.latchkey.state;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Base64;
import java.util.stream.IntStream;

/**
 * Where one page links to, as a hash of each URL. It may seem to hold a URL that it does not, but never the reverse.
 *
 * @param text four bytes for each URL, in Base64
 */
public record Outlinks(String text) {

    /** From the {@linkplain #hashOf hashes} of the URLs. */
    public static Outlinks of(IntStream hashes) {
        int[] all = hashes.toArray();
        ByteBuffer bytes = ByteBuffer.allocate(all.length * Integer.BYTES);
        bytes.asIntBuffer().put(all);
        return new Outlinks(Base64.getEncoder().encodeToString(bytes.array()));
    }

    /** The hash of a URL's normal form. It is stored, and the language fixes its formula. */
    public static int hashOf(String url) {
        return url.hashCode();
    }

    /** The hash of each URL. */
    public IntStream hashes() {
        IntBuffer hashes = ByteBuffer.wrap(Base64.getDecoder().decode(text)).asIntBuffer();
        return IntStream.range(0, hashes.limit()).map(hashes::get);
    }
}
