package dev.latchkey.command;

import static dev.latchkey.command.Result.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.upgrade.Format1Folder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands on a folder that the first release wrote. */
class Format1CommandsTest {
    @TempDir
    Path folder;

    @BeforeEach
    void unpackTheFolder() throws IOException {
        Format1Folder.unpackInto(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            status                                             | URLs known
            status --url site://example.com/www/lost           | there is no such page
            search scales --user ann                           | site://example.com/share/hr/pay
            explain site://example.com/share/hr/pay --user tim | temps
            list --query scales                                | site://example.com/share/hr/pay
            """)
    void commandThatOnlyReadsChangesNoFile(String line, String expected) throws IOException {
        Map<Path, String> before = Format1Folder.contentsOf(folder);

        Result result = run(Stream.concat(Stream.of(line.split(" ")), Stream.of("--data", folder.toString()))
                .toArray());

        assertThat(result.out()).as(result.err()).contains(expected);
        assertThat(Format1Folder.contentsOf(folder)).containsAllEntriesOf(before);
    }

    @Test
    void eraseBySourceMigratesFirstAndSoFindsTheSourcesDocuments() throws IOException {
        assertThat(run("erase", "--source", "connector wiki", "--data", folder, "--json")
                        .json())
                .hasToString("{\"erased\":3}");
    }

    @Test
    void eraseLeavesTheFedMetadataOfFormat1InNoFile() throws IOException {
        assertThat(Format1Folder.contentsOf(folder).values()).anyMatch(bytes -> bytes.contains("north"));

        run("erase", "site://example.com/crm/prices", "--data", folder);

        assertThat(Format1Folder.contentsOf(folder).values()).noneMatch(bytes -> bytes.contains("north"));
    }
}
