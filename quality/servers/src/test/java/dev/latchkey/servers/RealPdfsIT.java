package dev.latchkey.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.document.Section;
import dev.latchkey.extract.Extraction;
import dev.latchkey.extract.Extractor;
import dev.latchkey.extract.RawContent;
import dev.latchkey.limits.Limits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares what is read from R's manuals, which TeX has hyphenated, with what Poppler's {@code pdftotext} reads. */
class RealPdfsIT {
    private static final Extractor EXTRACTOR = Extractor.create(Limits.defaults());
    private static final Pattern WORD = Pattern.compile("\\p{L}{4,}");

    @AfterAll
    static void close() {
        EXTRACTOR.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"R-admin.pdf", "R-data.pdf", "R-lang.pdf"})
    void findsTheWordsThatPdftotextFindsOnTheSamePages(String name) throws Exception {
        assertThat(System.getProperty("manuals.r"))
                .as("the system property manuals.r, which names the folder of the PDFs in Debian's r-doc-pdf")
                .isNotNull();
        Path file = Path.of(System.getProperty("manuals.r"), name);
        Process poppler = new ProcessBuilder("pdftotext", "-enc", "UTF-8", file.toString(), "-")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String expected = new String(poppler.getInputStream().readAllBytes(), UTF_8);
        assertThat(poppler.waitFor()).isZero();

        Extraction pdf = EXTRACTOR.extract(RawContent.of(name, "", Files.readAllBytes(file)));

        Set<String> found = words(pdf.text() + '\n' + pdf.unquotedText());
        assertThat(words(expected).stream().filter(word -> !found.contains(word)))
                .as("lost words, of several thousand")
                .hasSizeLessThanOrEqualTo(3);
        List<String> pages = List.of(expected.split("\f", -1));
        for (int number = 10; number < pages.size(); number += 10) {
            Set<String> onPage = words(pages.get(number - 1));
            int all = onPage.size();
            onPage.removeAll(words(textOfPage(pdf, number)));
            assertThat(onPage).as("words not on page %d", number).hasSizeLessThanOrEqualTo(all / 20);
        }
    }

    private static String textOfPage(Extraction pdf, int number) {
        StringBuilder text = new StringBuilder();
        pdf.sections().stream()
                .filter(section -> section.place()
                        .filter(Section.Place.page(number)::equals)
                        .isPresent())
                .forEach(section ->
                        text.append(pdf.text(), section.start(), section.end()).append('\n'));
        return text.toString();
    }

    private static Set<String> words(String text) {
        return WORD.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .collect(toSet());
    }
}
