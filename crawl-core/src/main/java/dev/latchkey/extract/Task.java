package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Optional;

/**
 * How a child JVM is to read a document.
 *
 * @param password what to open it with. It reaches the child by its pipe alone
 */
record Task(Format format, Hints hints, Optional<String> password) {
    private static final int LONGEST_TYPE = 1_000;

    static Task of(Format format, Hints hints) {
        return new Task(format, hints, Optional.empty());
    }

    static Task readFrom(DataInputStream in) throws IOException {
        return new Task(
                new Format(in.readUTF()),
                Hints.readFrom(in),
                in.readBoolean() ? Optional.of(new String(in.readNBytes(in.readInt()), UTF_8)) : Optional.empty());
    }

    Task withPassword(String next) {
        return new Task(format, hints, Optional.of(next));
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
    }

    /** Without the password. */
    @Override
    public String toString() {
        return "Task[" + format.mediaType() + ']';
    }
}
