package dev.latchkey.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LanguagesTest {
    @ParameterizedTest
    @CsvSource({
        "en,The invoices for this month have been paid in full.",
        "de,Die Rechnungen für diesen Monat sind bezahlt.",
        "fr,Les factures de ce mois ont été payées.",
        "ru,Счета за этот месяц полностью оплачены.",
        "ja,今月の請求書はすべて支払われました。"
    })
    void aSentenceTellsItsLanguage(String language, String text) {
        assertThat(Languages.of(withText(text).build())).contains(language);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Oak desk", "12 345 678", "\uD83D"})
    void aFewWordsTellNone(String text) {
        assertThat(Languages.of(withText(text).build())).isEmpty();
    }

    @Test
    void aDeclaredLanguageIsBelieved() {
        assertThat(Languages.of(
                        withText("The invoices have been paid.").language("nl").build()))
                .contains("nl");
    }

    @Test
    void aSampleThatEndsInHalfACharacterIsStillRead() {
        String text = "Die Rechnungen für diesen Monat sind bezahlt. ".repeat(6).substring(0, 249) + "😀 ".repeat(400);

        assertThat(Languages.of(withText(text).build())).contains("de");
    }

    private static Document.Builder withText(String text) {
        return Document.builder("wiki://page", Access.PUBLIC).text(text);
    }
}
