package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.limits.Limits;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargePageTest {
    private static final Extractor EXTRACTOR = Extractor.create(Limits.defaults());
    private static final List<String> TAGS = List.of(
            "p",
            "div",
            "b",
            "i",
            "a",
            "table",
            "tr",
            "td",
            "tbody",
            "caption",
            "form",
            "select",
            "option",
            "li",
            "svg",
            "head",
            "body",
            "html",
            "span",
            "button",
            "noscript",
            "nobr",
            "template");

    @AfterAll
    static void close() {
        EXTRACTOR.close();
    }

    @Test
    void losesNothingThatJsoupsWholeTreeHolds() throws Exception {
        Random random = new Random(7);
        for (int round = 0; round < 100; round++) {
            String html = tagSoup(random);
            Document tree = Jsoup.parse(html);
            List<String> metaTags = tree.select("meta").eachAttr("content");
            tree.select("template").stream()
                    .filter(template -> template.parent() != null)
                    .forEach(Element::remove);

            Extraction page = EXTRACTOR.extract(page(html));

            assertThat(page.metadata().all("m").stream().sorted())
                    .isEqualTo(metaTags.stream().sorted().toList());
            assertThat(words(page.text())).isEqualTo(words(tree.wholeText()));
            assertThat(Set.copyOf(page.links().targets()))
                    .isEqualTo(Set.copyOf(tree.select("a").eachAttr("href")));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"<div><p>", "<p></p><table><td>"})
    void splitsNoWordOfALongBlock(String start) throws Exception {
        Extraction page = EXTRACTOR.extract(page(start + "w<i>o</i><b>r</b>d ".repeat(5_000)));

        assertThat(page.text()).isEqualTo("word ".repeat(5_000).strip());
    }

    @ParameterizedTest
    @ValueSource(strings = {"|<b>", "<table>|<i>x</i>", "<b><i><u>|<p>x", "|<!--x-->", "<form>|<input>"})
    void readsManyTagsInTheHost(String shape) throws Exception {
        assertReadToTheEnd(shape, 400_000);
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

    private static String tagSoup(Random random) {
        StringBuilder html = new StringBuilder();
        List<String> tags = TAGS.stream().filter(tag -> random.nextBoolean()).collect(Collectors.toList());
        tags.add("em");
        for (int i = 0; i < 1500; i++) {
            String tag = tags.get(random.nextInt(tags.size()));
            // A long tag that does nothing, so that the walk takes a step here.
            html.append(random.nextInt(200) == 0 ? "</none" + " ".repeat(40_000) + ">" : "");
            html.append(
                    switch (random.nextInt(8)) {
                        case 0, 1, 2 -> "<" + tag + (tag.equals("a") ? " href=" + i : "") + ">";
                        case 3, 4, 5 -> "</" + tag + ">";
                        case 6 -> " w" + i + " ";
                        default -> "<meta name=m content=" + i + ">";
                    });
        }
        return html.toString();
    }

    private static List<String> words(String text) {
        return Stream.of(text.strip().split("\\s+")).sorted().toList();
    }

    private static RawContent page(String html) {
        return RawContent.of("", "text/html", html.getBytes(UTF_8));
    }
}
