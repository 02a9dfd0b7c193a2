package dev.latchkey.state.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.state.CrawlState;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SqliteStateTest {
    private static final Url HOME = Url.of("http://example.com/");
    private static final Link LINK =
            new Link(Url.of("http://example.com/a'b"), Link.Kind.PAGE, Optional.of(HOME), List.of(HOME, HOME), 3);

    @TempDir
    Path folder;

    @Test
    void opensAFolderOfAnyName() throws IOException {
        Path awkward = folder.resolve("a b?mode=ro #%20");
        try (CrawlState state = SqliteState.open(awkward)) {
            state.add(List.of(LINK));
        }

        assertThat(awkward.resolve("crawl-state.db")).isRegularFile();
        try (CrawlState state = SqliteState.open(awkward)) {
            assertThat(state.find(LINK.url())).isPresent();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void keepsOtherAccountsOutOfItsFilesAndOfABackup() throws IOException {
        try (CrawlState state = SqliteState.open(folder)) {
            state.add(List.of(LINK));
            state.backUp(folder.resolve("copy"), () -> {});

            for (String file : List.of("crawl-state.db", "crawl-state.db-wal", "copy/crawl-state.db")) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(file))))
                        .isEqualTo("rw-------");
            }
        }
    }

    @Test
    void refusesAnUnknownFormatUntouched() throws IOException, SQLException {
        Path file = folder.resolve("crawl-state.db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA user_version = 99");
        }
        byte[] before = Files.readAllBytes(file);

        assertThatIOException().isThrownBy(() -> SqliteState.open(folder)).withMessageContaining("format version 99");
        assertThat(file).hasBinaryContent(before);
    }
}
