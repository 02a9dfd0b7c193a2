package dev.latchkey.extract;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TitlesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " - ",
                "Untitled",
                "Untitled-3",
                "(untitled)",
                "Untitled document (2)",
                "Document1",
                "Slide 1",
                "New Page 1",
                "PowerPoint Presentation",
                "PowerPoint-Präsentation",
                "Présentation PowerPoint",
                "Слайд 1",
                "無題ドキュメント",
                "Microsoft Word - Travel policy v3",
                "(Microsoft Word - R\\351union.doc)",
                "C:\\Users\\ann\\report",
                "\\\\files\\hr\\leave",
                "file:///tmp/a.html",
                "/home/ann/thesis.dvi",
                "Annual report_final.INDD"
            })
    void knowsWhatProgramsLeaveBehind(String title) {
        assertThat(Titles.isPlaceholder(title)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Travel policy",
                "1984",
                "Untitled works of the 1960s",
                "Presentation 2024",
                "Slide rules",
                "Microsoft Word for beginners",
                "TCP/IP",
                "/etc/hosts",
                "Node.js",
                "How to open a .pdf",
                "C: a reference manual",
                "年假"
            })
    void keepsWhatAuthorsWrite(String title) {
        assertThat(Titles.isPlaceholder(title)).isFalse();
    }
}
