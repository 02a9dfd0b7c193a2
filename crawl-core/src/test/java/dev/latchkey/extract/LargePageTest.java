package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.limits.Limits;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargePageTest {
    private static final Extractor EXTRACTOR = Extractor.create(Limits.defaults());

    @AfterAll
    static void close() {
        EXTRACTOR.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"<div><p>", "<p></p><table><td>"})
    void splitsNoWordOfALongBlock(String start) throws Exception {
        Extraction page = EXTRACTOR.extract(page(start + "w<i>o</i><b>r</b>d ".repeat(5_000)));

        assertThat(page.text()).isEqualTo("word ".repeat(5_000).strip());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "|<b>",
                "<table>|<i>x</i>",
                "<b><i><u>|<p>x",
                "|<!--x-->",
                "<form>|<input>",
                "|<nav><h1>x",
                "|<header><h2>x</h2></header>",
                "|<span>xy</span>",
                "|<time>x</time><rt>y</ruby>",
                "<a |b |>",
                "<!--|>|-->",
                "<script><!--|<script>|--></script>"
            })
    void readsManyTagsInTheHost(String shape) throws Exception {
        assertReadToTheEnd(shape, 7_000_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<table>|<tr><td>1", "|long text ", "<p title='|value |'>"})
    void readsAPageOfTheLargestSize(String shape) throws Exception {
        assertReadToTheEnd(shape, 20_000_000);
    }

    @Test
    void stopsAPageAtTheTimeLimit() {
        try (Extractor hasty = Extractor.create(
                Limits.builder().extractionTime(Duration.ofMillis(1)).build())) {
            assertThatThrownBy(() -> hasty.extract(page("<p>some words".repeat(240_000))))
                    .hasMessageContaining("extractionTime (1 ms)");
        }
    }

    /** A shape is a start, a part to repeat and perhaps an end, with bars between them. */
    private static void assertReadToTheEnd(String shape, int size) throws Exception {
        String[] parts = (shape + "|").split("\\|", -1);
        byte[] html = (parts[0] + parts[1].repeat(size / parts[1].length()) + parts[2]
                        + "<a href=last></a><meta name=robots content=noindex>")
                .getBytes(UTF_8);
        try (RawContent content = RawContent.read("", "text/html", new ByteArrayInputStream(html))) {
            Extraction page = EXTRACTOR.extract(content);

            assertThat(page.links().targets()).containsExactly("last");
            assertThat(page.metadata().all("robots")).containsExactly("noindex");
            assertThat(page.text().length())
                    .isLessThanOrEqualTo(Limits.defaults().textBytes());
        }
    }

    private static RawContent page(String html) {
        return RawContent.of("", "text/html", html.getBytes(UTF_8));
    }
}
