package dev.latchkey.command;

import dev.latchkey.extract.ExtractionRules;
import dev.latchkey.ocr.Tesseract;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that turn OCR on and off. */
final class OcrOptions {
    @Option(
            names = "--ocr",
            negatable = true,
            description = "Reads images and scanned pages with Tesseract. Default: as the last crawl did.")
    @Nullable
    Boolean on;

    @Option(
            names = "--ocr-language",
            paramLabel = "CODE",
            split = "[,+]",
            splitSynopsisLabel = ",",
            description = "Turns OCR on for these languages, such as eng,deu. Default: the last ones, or eng.")
    List<String> named = List.of();

    /** The rules for OCR in some languages, or with none for no OCR. This fails if Tesseract cannot read them. */
    static ExtractionRules rulesFor(List<String> languages) {
        return languages.isEmpty()
                ? ExtractionRules.none()
                : ExtractionRules.builder()
                        .ocr(Tesseract.of(languages.toArray(String[]::new)))
                        .build();
    }

    /** The languages to scan in; none if OCR is off. */
    List<String> languages(RememberedScope remembered) throws IOException {
        if (on != null && !on) {
            if (!named.isEmpty()) {
                throw new IllegalArgumentException("Give either --no-ocr or --ocr-language");
            }
            return List.of();
        }
        List<String> languages = named.isEmpty() ? remembered.ocrLanguages() : named;
        return languages.isEmpty() && on != null ? List.of("eng") : languages;
    }
}
