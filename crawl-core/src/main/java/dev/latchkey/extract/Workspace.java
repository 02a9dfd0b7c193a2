package dev.latchkey.extract;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** The private folder of one child JVM. All its temporary files go here, so that they can be deleted when it dies. */
record Workspace(Path folder) {
    private static final int PROBE_BYTES = 64 * 1024;

    Path classPathJar() {
        return folder.resolve("class-path.jar");
    }

    Path document() {
        return folder.resolve("document");
    }

    /** Holds the id of the program that the child runs, while it does. */
    Path programId() {
        return folder.resolve("program");
    }

    Path reply() {
        return folder.resolve("reply");
    }

    /** Tries to write a file. Parsers hide or wrap the failures of their own files, so their exceptions do not tell. */
    void checkWritable() throws LocalFaultException {
        try {
            Path probe = Files.createTempFile(folder, "probe", "");
            try {
                Files.write(probe, new byte[PROBE_BYTES]);
            } finally {
                Files.delete(probe);
            }
        } catch (IOException e) {
            throw LocalFaultException.ofTemporaryFile(e);
        }
    }

    boolean hasRoomFor(long bytes) {
        return folder.toFile().getUsableSpace() >= bytes;
    }

    void delete() throws IOException {
        if (Files.exists(folder)) {
            PathUtils.deleteDirectory(folder);
        }
    }
}
