package dev.latchkey.extract;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/** What the host asks of a child JVM: to read the document in a file. */
record Request(Path file, String fileName, String contentType, Task task) {
    private static final int LONGEST_HINT = 1_000;

    static Request readFrom(DataInputStream in) throws IOException {
        return new Request(Path.of(URI.create(in.readUTF())), in.readUTF(), in.readUTF(), Task.readFrom(in));
    }

    Format format() {
        return task.format();
    }

    Hints hints() {
        return task.hints();
    }

    void writeTo(DataOutputStream out) throws IOException {
        out.writeUTF(file.toUri().toString());
        out.writeUTF(fileName.substring(Math.max(0, fileName.length() - LONGEST_HINT)));
        out.writeUTF(TextBuffer.oneLine(contentType, LONGEST_HINT));
        task.writeTo(out);
        out.flush();
    }
}
