package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.document.Metadata;
import dev.latchkey.document.Section;
import dev.latchkey.limits.Limits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplyFileTest {
    private static final Extraction EXTRACTION = new Extraction(
            "text/html",
            "Café",
            "休暇 😀",
            "unquoted",
            List.of(new Section(0, 2, List.of("Leave", "休暇"), Optional.of(Section.Place.page(3)))),
            Optional.of("ja"),
            Metadata.builder().add("robots", "noindex").add("robots", "").build(),
            Optional.of(Instant.parse("2024-03-05T10:00:00Z")),
            new Links(
                    List.of("b", "a"),
                    Map.of("a", "All about it"),
                    Optional.of("/usual"),
                    Optional.of("/base/"),
                    Optional.of("next"),
                    ISO_8859_1),
            true);

    @TempDir
    Path folder;

    @Test
    void carriesEveryPartOfAnExtraction() throws Exception {
        assertThat(ReplyFile.read(written(), Limits.defaults()).get()).isEqualTo(EXTRACTION);
    }

    @Test
    void refusesAReplyPastTheLimits() throws Exception {
        Path file = written();

        assertThatIOException()
                .isThrownBy(() ->
                        ReplyFile.read(file, Limits.builder().textBytes(10).build()));
        assertThatIOException()
                .isThrownBy(() ->
                        ReplyFile.read(file, Limits.builder().linksPerPage(1).build()));
    }

    @Test
    void allocatesNothingForAnAbsurdLength() throws Exception {
        Path file = Files.write(folder.resolve("reply"), new byte[] {1, 127, -1, -1, -1});

        assertThatIOException()
                .isThrownBy(() -> ReplyFile.read(file, Limits.defaults()))
                .withMessageContaining("limits");
    }

    private Path written() throws Exception {
        Path file = folder.resolve("reply");
        ReplyFile.write(file, new Reply.Extracted(EXTRACTION));
        return file;
    }
}
