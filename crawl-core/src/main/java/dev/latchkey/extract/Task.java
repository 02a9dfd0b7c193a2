package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.limits.Limits;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/**
 * How a child JVM is to read a document.
 *
 * @param password what to open it with. It reaches the child by its pipe alone
 * @param scan present if it is to read the pictures, and not the text
 */
record Task(Format format, Hints hints, Optional<String> password, Optional<ScanOrder> scan) {
    /** A scanner keeps its own time, but cannot stop while it draws a page. */
    private static final Duration TIME_TO_DRAW = Duration.ofMinutes(1);

    private static final int LONGEST_TYPE = 1_000;

    static Task of(Format format, Hints hints) {
        return new Task(format, hints, Optional.empty(), Optional.empty());
    }

    static Task readFrom(DataInputStream in) throws IOException {
        return new Task(
                new Format(in.readUTF()),
                Hints.readFrom(in),
                in.readBoolean() ? Optional.of(new String(in.readNBytes(in.readInt()), UTF_8)) : Optional.empty(),
                in.readBoolean() ? Optional.of(ScanOrder.readFrom(in)) : Optional.empty());
    }

    Task withPassword(String next) {
        return new Task(format, hints, Optional.of(next), scan);
    }

    Task toScan(String mediaType, ScanOrder order) {
        return new Task(new Format(mediaType), hints, password, Optional.of(order));
    }

    /** How long the host waits for the reply. */
    Duration timeLimit(Limits limits) {
        return scan.map(order -> order.timeLimit().plus(TIME_TO_DRAW)).orElse(limits.extractionTime());
    }

    void writeTo(DataOutputStream out) throws IOException {
        out.writeUTF(TextBuffer.oneLine(format.mediaType(), LONGEST_TYPE));
        hints.writeTo(out);
        out.writeBoolean(password.isPresent());
        if (password.isPresent()) {
            byte[] bytes = password.get().getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }
        out.writeBoolean(scan.isPresent());
        if (scan.isPresent()) {
            scan.get().writeTo(out);
        }
    }

    /** Without the password. */
    @Override
    public String toString() {
        return "Task[" + format.mediaType() + ']';
    }
}
