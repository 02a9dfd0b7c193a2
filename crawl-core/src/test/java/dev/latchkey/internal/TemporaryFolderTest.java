package dev.latchkey.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemporaryFolderTest {
    @Test
    void goesWithTheFoldersInIt(@TempDir Path outer) throws IOException {
        try (TemporaryFolder nested = TemporaryFolder.createIn(outer)) {
            Files.createFile(
                    Files.createDirectory(nested.path().resolve("inner")).resolve("file"));
        }

        assertThat(outer).isEmptyDirectory();
    }

    @Test
    void deletesAnAbandonedFolderAndNoneThatMerelyHasASimilarName(@TempDir Path parent) throws IOException {
        Path abandoned = Files.createDirectory(parent.resolve("latchkey-process-0-1-2"));
        Path notes = Files.writeString(
                Files.createDirectory(parent.resolve("latchkey-process-logs")).resolve("notes.txt"), "mine");

        TemporaryFolder.createIn(parent).close();

        assertThat(abandoned).doesNotExist();
        assertThat(notes).hasContent("mine");
    }
}
