package dev.latchkey.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class DocumentedApiTest {
    @Test
    void whatTheReleasedManualShowsIsUnchangedUnlessTheChangelogSaysSo() throws IOException {
        List<Signature> released =
                linesOf("released.txt").stream().map(Signature::parse).toList();
        List<String> accepted = linesOf("accepted-breaks.txt");
        String changelog = Files.readString(Path.of("../../CHANGELOG.md"));

        assertThat(released).extracting(Signature::shortName).contains("Appliance.search", "Sight.seesOnly");
        assertThat(Compatibility.violations(Compatibility.breaksOf(released), accepted, changelog))
                .as("Restore each, or add it to accepted-breaks.txt and its upgrade step to CHANGELOG.md")
                .isEmpty();
    }

    private static List<String> linesOf(String file) throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/api", file)).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
    }
}
