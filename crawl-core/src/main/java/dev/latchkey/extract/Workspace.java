package dev.latchkey.extract;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** The private folder of one child JVM. All its temporary files go here, so that they can be deleted when it dies. */
record Workspace(Path folder) {
    static Workspace create() throws IOException {
        return new Workspace(Files.createTempDirectory("latchkey-extract-").toAbsolutePath());
    }

    Path classPathJar() {
        return folder.resolve("class-path.jar");
    }

    Path document() {
        return folder.resolve("document");
    }

    Path reply() {
        return folder.resolve("reply");
    }

    void delete() throws IOException {
        if (Files.exists(folder)) {
            PathUtils.deleteDirectory(folder);
        }
    }
}
