package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.limits.Limits;
import dev.latchkey.url.Url;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            iso-8859-1, windows-1252, “café” €
            US-ASCII, windows-1252, “café” €
            shift_jis, windows-31j, ①髙橋
            gb2312, GBK, 朱镕基
            euc-kr, x-windows-949, 똠방
            big5, x-MS950-HKSCS, 恒裏
            koi8-r, KOI8-R, отпуск
            no-such-charset, UTF-8, café
            iso-2022-kr, UTF-8, café
            """)
    void readsALabelAsABrowserDoes(String label, Charset charset, String text) throws Exception {
        Extraction byMeta = read("text/html", "<meta charset='" + label + "'>" + text, charset);

        assertThat(byMeta.text()).isEqualTo(text);
        assertThat(byMeta.links().charset()).isEqualTo(charset);
        assertThat(read("Text/HTML; Charset=\"" + label + "\"", text, charset).text())
                .isEqualTo(text);
        assertThat(read("text/plain;charset=" + label, text, charset).text()).isEqualTo(text);
        assertThat(read(
                                "application/xhtml+xml",
                                "<?xml version='1.0' encoding='" + label + "'?><html xmlns="
                                        + "'http://www.w3.org/1999/xhtml'>" + text + "</html>",
                                charset)
                        .text())
                .isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void believesAByteOrderMarkAboveAll(Charset charset) throws Exception {
        Extraction page = read("text/html; charset=koi8-r", "\uFEFF<title>café</title>", charset);

        assertThat(page.title()).isEqualTo("café");
        assertThat(page.links().charset()).isEqualTo(UTF_8);
        assertThat(read("text/plain; charset=koi8-r", "\uFEFFcafé", charset).text())
                .isEqualTo("café");
    }

    @Test
    void believesTheHeaderAboveAMetaTag() throws Exception {
        assertThat(read("text/html; charset=utf-8", "<meta charset=koi8-r>café", UTF_8)
                        .text())
                .isEqualTo("café");
    }

    @Test
    void takesAMetaTagThatSaysUtf16ForUtf8() throws Exception {
        assertThat(read("text/html", "<meta charset=utf-16>café", UTF_8).text()).isEqualTo("café");
    }

    @Test
    void ignoresAMetaTagInPlainText() throws Exception {
        assertThat(read("text/plain", "<meta charset=koi8-r>café", UTF_8).text())
                .endsWith(">café");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            UTF-8, café
            windows-1252, café
            windows-1252, città
            windows-1252, José Muñoz;Málaga;Søren Ødegård;Tromsø;Hélène;Besançon
            windows-1252, Größe der Tür für Müller
            windows-1252, 5 € “quoted” – naïve
            """)
    void readsUndeclaredTextHoweverLateItLeavesAscii(Charset charset, String text) throws Exception {
        for (String type : new String[] {"text/html", "text/plain"}) {
            assertThat(read(type, text, charset).text()).isEqualTo(text);
            assertThat(read(type, "plain ".repeat(20_000) + text, charset).text())
                    .endsWith(text);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            windows-1251 | Заявление на отпуск нужно подать в отдел кадров за две недели до его начала.
            KOI8-R | Заявление на отпуск нужно подать в отдел кадров за две недели до его начала.
            KOI8-R | Договор аренды помещения заключён на три года. Арендатор обязан вносить плату ежемесячно.
            windows-1255 | את הבקשה לחופשה יש להגיש למחלקת כוח אדם שבועיים לפני תחילת החופשה של העובד.
            IBM866 | Заявление на отпуск нужно подать в отдел кадров за две недели до его начала.
            windows-1253 | Η αίτηση για την άδεια πρέπει να κατατεθεί στο τμήμα προσωπικού δύο εβδομάδες πριν.
            windows-1250 | Wniosek o urlop należy złożyć w dziale kadr na dwa tygodnie przed jego początkiem, jeśli to możliwe.
            windows-1250 | Žádost o dovolenou je třeba podat na personální oddělení dva týdny před jejím začátkem.
            """)
    void recognisesUndeclaredTextEvenAmongEnglishScripts(Charset charset, String text) throws Exception {
        String script =
                "<script>\n" + "// The function that is called when the page has loaded\n".repeat(500) + "</script>";

        assertThat(read("text/plain", text, charset).text()).isEqualTo(text);
        assertThat(read("text/html", script + "<p>" + text, charset).text()).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void recognisesUtf16WithoutAMark(Charset charset) throws Exception {
        for (String text :
                List.of("The regatta starts at noon", "Größe der Tür in Łódź", "Отпуск по уходу за ребёнком")) {
            assertThat(read("text/plain", text, charset).text()).isEqualTo(text);
        }
    }

    @Test
    void readsInTheStatedCharsetWhatDeclaresNoneAndIsNotUtf8() throws Exception {
        Charset cyrillic = Charset.forName("windows-1251");
        ExtractionRules rules =
                ExtractionRules.builder().charset("/moscow/", cyrillic).build();
        Url moscow = Url.of("smb://files.example.com/moscow/a");
        byte[] word = "да".getBytes(cyrillic);
        List<RawContent> files = List.of(
                RawContent.of("a.txt", "", word),
                RawContent.of("a.html", "text/html", word),
                RawContent.of("a.zip", "", Samples.zip(List.of(Map.entry("a.txt", word)))),
                RawContent.of("a.txt", "", "да".getBytes(UTF_8)),
                RawContent.of("", "text/plain; charset=koi8-r", "да".getBytes(Charset.forName("KOI8-R"))));

        try (Extractor extractor = Extractor.create(Limits.defaults(), rules)) {
            for (RawContent file : files) {
                assertThat(extractor.extract(file, moscow).text()).endsWith("да");
            }
            assertThat(extractor
                            .extract(files.get(0), Url.of("smb://files.example.com/paris/a"))
                            .text())
                    .isEqualTo("äà");
        }
    }

    @Test
    void recognisesUndeclaredJapanese() throws Exception {
        String text = "育児休暇の規則についてのお知らせです。";

        assertThat(read("text/plain", text, Charset.forName("windows-31j")).text())
                .isEqualTo(text);
    }

    @Test
    void readsALogWithoutItsColourCodes() throws Exception {
        String line = "\u001B[1;31mERROR\u001B[0m [32m] in the \u001B[Kcafé\n";

        assertThat(read("text/plain", line.repeat(9_000), UTF_8).text().lines())
                .containsOnly("ERROR [32m] in the café");
    }

    @Test
    void readsEveryLineEndingAlike() throws Exception {
        assertThat(read("text/plain", "\n one \r\n\r\ntwo\rthree\n", UTF_8).text())
                .isEqualTo("one\ntwo\nthree");
    }

    private static Extraction read(String type, String source, Charset charset) throws Exception {
        try (Extractor extractor = Extractor.create(Limits.defaults())) {
            return extractor.extract(RawContent.of("", type, source.getBytes(charset)));
        }
    }
}
