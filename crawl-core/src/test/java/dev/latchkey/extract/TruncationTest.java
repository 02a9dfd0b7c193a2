package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.limits.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TruncationTest {
    private static final Extractor EXTRACTOR = Extractor.create(Limits.builder()
            .textBytes(100)
            .textDownloadBytes(1_000)
            .otherDownloadBytes(10_000)
            .embeddedDepth(1)
            .build());

    @AfterAll
    static void close() {
        EXTRACTOR.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/plain", "text/html", "text/xml"})
    void saysSoOnlyIfAVisibleCharacterIsLeftOut(String type) throws Exception {
        String shape = type.equals("text/plain") ? "%s \n " : "<a>%s \n </a>";

        assertThat(read(type, shape.formatted("x".repeat(100))).truncated()).isFalse();
        assertThat(read(type, shape.formatted("x".repeat(101))).truncated()).isTrue();
        assertThat(read(type, shape.formatted("x".repeat(99) + " y")).truncated())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/plain", "text/html", "text/xml"})
    void readsTheStartOfATextPastTheDownloadLimit(String type) throws Exception {
        Extraction text = read(type, "<a><b>first</b>" + " ".repeat(1_000) + "last</a>");

        assertThat(text.text()).contains("first").doesNotContain("last");
        assertThat(text.truncated()).isTrue();
    }

    @Test
    void corruptXmlPastTheDownloadLimitIsReadUpToItsDamage() throws Exception {
        Extraction xml = read("text/xml", "<a><b>first</b></c>second" + " ".repeat(1_000) + "</a>");

        assertThat(xml.text()).isEqualTo("first");
        assertThat(xml.truncated()).isTrue();
    }

    @Test
    void corruptXmlPastTheDownloadLimitIsRefusedIfNoTextPrecedesItsDamage() {
        assertThatThrownBy(() -> read("text/xml", "<a></c>first" + " ".repeat(1_000) + "</a>"))
                .hasMessageContaining("corrupt");
    }

    @Test
    void aCutWithinACharacterDoesNotChangeTheCharset() throws Exception {
        assertThat(read("text/plain", "café" + " ".repeat(993) + "休暇").text()).isEqualTo("café");
    }

    @Test
    void aPagesMetaTagsCountPastTheDownloadLimitAndItsLinksDoNot() throws Exception {
        Extraction page = read(
                "text/html",
                "<a href=near></a>" + " ".repeat(975) + "<meta name=google:aclusers content=ann><a href=far></a>"
                        + "<meta name=robots content=noindex><meta http-equiv=refresh content='0; url=login'>");

        assertThat(page.metadata().all("google:aclusers")).containsExactly("ann");
        assertThat(page.metadata().all("robots")).containsExactly("noindex");
        assertThat(page.links().redirect()).contains("login");
        assertThat(page.links().targets()).containsExactly("near");
    }

    @Test
    void anArchiveIsTruncatedWhereAnyOfItsFilesIsNotRead() throws Exception {
        assertThat(zipOf("a.txt", "text".getBytes(UTF_8)).truncated()).isFalse();
        assertThat(zipOf("empty", new byte[0]).truncated()).isFalse();

        byte[] tooDeep = Samples.zip(List.of(Map.entry("a.txt", "text".getBytes(UTF_8))));
        assertThat(zipOf("deep.zip", tooDeep).truncated()).isTrue();
        assertThat(zipOf("inflates", new byte[200_000]).truncated()).isTrue();
        assertThat(zipOf("locked.pdf", Samples.encryptedPdf("secret")).truncated())
                .isTrue();
    }

    @Test
    void aCompressedFileIsTruncatedWhereItIsDamaged() throws Exception {
        byte[] whole = Samples.compressed("gz", "some words");

        assertThat(EXTRACTOR.extract(RawContent.of("a.txt.gz", "", whole)).truncated())
                .isFalse();
        assertThat(EXTRACTOR
                        .extract(RawContent.of("a.txt.gz", "", Arrays.copyOf(whole, whole.length - 10)))
                        .truncated())
                .isTrue();
    }

    private static Extraction zipOf(String name, byte[] bytes) throws Exception {
        return EXTRACTOR.extract(RawContent.of("a.zip", "", Samples.zip(List.of(Map.entry(name, bytes)))));
    }

    private static Extraction read(String type, String text) throws Exception {
        return EXTRACTOR.extract(RawContent.of("", type, text.getBytes(UTF_8)));
    }
}
