package dev.latchkey.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.access.Access;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentTest {
    private static final Section SECTION = new Section(0, 10, List.of("Pat's pay"), Optional.empty());
    private static final Url PAT = Url.of("wiki://people/17");
    private static final Document PAY = Document.builder("wiki://pay", Access.PUBLIC)
            .text("Pat's pay\nIt is high", List.of(SECTION))
            .links(List.of(new Hyperlink(PAT, "Pat")))
            .build();

    @Test
    void aNewTextLeavesNoWordOfTheOldOneInHeadingsOrLinks() {
        Document redacted =
                PAY.toBuilder().text(PAY.text().replace("Pat", "Bob")).build();

        assertThat(redacted.sections()).isEmpty();
        assertThat(redacted.links()).containsExactly(new Hyperlink(PAT, ""));
    }

    @Test
    void theSameTextKeepsItsStructure() {
        assertThat(PAY.toBuilder().text(PAY.text()).build()).isEqualTo(PAY);
    }

    @Test
    void sectionsMustLieApartAndWithinTheText() {
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> PAY.toBuilder().text("short", List.of(SECTION)).build());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PAY.toBuilder()
                        .text(PAY.text(), List.of(SECTION, SECTION))
                        .build());
    }

    @ParameterizedTest
    @CsvSource({"de,de", "pt-BR,pt", "' EN_us ',en", "nb-NO,no", "zh-Hant-TW,zh"})
    void aLanguageIsKeptAsItsCode(String tag, String code) {
        assertThat(PAY.toBuilder().language(tag).build().language()).contains(code);
    }

    @Test
    void aLanguagesNameIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PAY.toBuilder().language("German"))
                .withMessageContaining("such as de");
    }

    @Test
    void aFragmentIsNoPartOfItsIdentity() {
        assertThat(Document.builder(Url.ofLink("wiki://pay#top"), Access.PUBLIC)
                        .build()
                        .url())
                .isEqualTo(PAY.url());
    }

    @Test
    void aNameOfMetadataKeepsItsFirstSpellingAndIgnoresCaseOtherwise() {
        Metadata metadata = Metadata.builder()
                .add(" productName", "a")
                .add("PRODUCTNAME", "b")
                .build();

        assertThat(metadata.toBuilder().build().spellingOf("ProductName")).isEqualTo("productName");
        assertThat(metadata.spellingOf("Other")).isEqualTo("other");
        assertThat(metadata.asMap()).containsOnlyKeys("productname");
        assertThat(metadata)
                .isEqualTo(Metadata.builder()
                        .add("productname", "a")
                        .add("productname", "b")
                        .build());
    }
}
