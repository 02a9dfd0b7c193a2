package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.limits.Limits;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownTest {
    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void readsHeadingsAndLinksButNotCommentsInCode(String lineEnd) throws Exception {
        Extraction file = read("\uFEFF" + """
                # Race *day*
                Use [the form](form.html) and a List<String>.
                ```
                # no heading
                ```
                Boats
                -----
                See [the fleet][1].

                [1]: fleet.md
                """.replace("\n", lineEnd));

        assertThat(file.title()).isEqualTo("Race day");
        assertThat(Sections.of(file))
                .containsExactly(
                        "[Race day] Race day|Use the form and a List<String>.|# no heading",
                        "[Race day, Boats] Boats|See the fleet.");
        assertThat(file.links().texts()).isEqualTo(Map.of("form.html", "the form", "fleet.md", "the fleet"));
    }

    @Test
    void takesTitleAndLanguageFromFrontMatterWhoseWordsCanStillBeFound() throws Exception {
        Extraction file = read("---\ntitle: \"Renntag\"\nlang: de\ntags: regatta\n---\n## Boote\n");

        assertThat(file.title()).isEqualTo("Renntag");
        assertThat(file.language()).contains("de");
        assertThat(file.text()).isEqualTo("Boote");
        assertThat(file.unquotedText()).contains("regatta");
    }

    @ParameterizedTest
    @ValueSource(strings = {">", "*", "[", "- ", "<div>"})
    void readsAFileHoweverDeeplyItNests(String opening) throws Exception {
        assertThat(read(opening.repeat(20_000) + "word" + opening.repeat(20_000))
                        .text())
                .contains("word");
    }

    @Test
    void readsAVeryLargeFileAsPlainText() throws Exception {
        assertThat(read("# Log\n" + "line\n".repeat(Markdown.LARGEST_FILE / 5)).text())
                .startsWith("# Log\nline");
    }

    private static Extraction read(String source) throws Exception {
        try (Extractor extractor = Extractor.create(Limits.defaults())) {
            return extractor.extract(RawContent.of("a.md", "text/plain", source.getBytes(UTF_8)));
        }
    }
}
