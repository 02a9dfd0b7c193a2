package dev.latchkey.pattern;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PatternListTest {
    private final PatternList list = PatternList.of("# sites", "-.zip$", "", "example.com/", "/docs/");

    @TempDir
    Path folder;

    @Test
    void namesTheDecidingLine() {
        assertThat(list.test("http://example.com/docs/"))
                .isEqualTo(new PatternMatch(true, Optional.of(new PatternLine(4, "example.com/"))));
        assertThat(list.test("http://example.com/a.zip"))
                .isEqualTo(new PatternMatch(false, Optional.of(new PatternLine(2, "-.zip$"))));
        assertThat(list.test("http://example.net/a.zip")).isEqualTo(new PatternMatch(false, Optional.empty()));
    }

    @Test
    void makesChangedCopies() {
        assertThat(list.without("-.zip$", "example.com/").with(".pdf$").lines())
                .containsExactly(new PatternLine(5, "/docs/"), new PatternLine(6, ".pdf$"));
        assertThat(list).hasToString("-.zip$\nexample.com/\n/docs/");
        assertThatThrownBy(() -> list.without(".png$")).hasMessageContaining("no line \".png$\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsFilesAsEditorsSaveThem(String charset) throws IOException {
        Path file = Files.writeString(
                folder.resolve("list.txt"),
                "\uFEFF/café/ \r\n\r\n\t# note\r\u00A0-.zip$\u200B\n",
                Charset.forName(charset));

        assertThat(PatternList.read(file).lines())
                .containsExactly(new PatternLine(1, "/café/"), new PatternLine(4, "-.zip$"));
    }

    @Test
    void refusesToGuessAnEncoding() throws IOException {
        for (Path file : List.of(
                Files.writeString(folder.resolve("latin.txt"), "/café/", ISO_8859_1),
                Files.writeString(folder.resolve("wide.txt"), "/a/", UTF_16LE))) {
            assertThatThrownBy(() -> PatternList.read(file))
                    .isInstanceOf(IOException.class)
                    .hasMessage(file + " is not UTF-8 text: save it as UTF-8");
        }
    }

    @Test
    void namesTheFileAndLineOfAnError() throws IOException {
        Path file = Files.writeString(folder.resolve("list.txt"), "/a/\n\ncoffee\n");

        assertThatThrownBy(() -> PatternList.read(file)).hasMessageStartingWith(file + ", line 3: Pattern \"coffee\"");
    }
}
