package dev.latchkey.ocr;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TesseractTest {
    @Test
    void aMissingProgramIsNamedWithHowToInstallIt(@TempDir Path folder) {
        assertThatIllegalStateException()
                .isThrownBy(() ->
                        Tesseract.builder().program(folder.resolve("tesseract")).build())
                .withMessageContainingAll("OCR needs Tesseract", folder.toString(), "apt-get install tesseract-ocr");
    }

    @Test
    void settingsThatWouldScanNothingAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tesseract.builder().languages());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tesseract.builder().maxPages(0));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tesseract.builder().timeLimit(Duration.ZERO));
    }
}
