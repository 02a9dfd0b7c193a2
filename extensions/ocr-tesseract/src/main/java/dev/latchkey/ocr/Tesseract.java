package dev.latchkey.ocr;

import dev.latchkey.extract.spi.Ocr;
import dev.latchkey.extract.spi.PageScanner;
import dev.latchkey.ocr.internal.Settings;
import dev.latchkey.ocr.internal.TesseractScanner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** OCR by an installed Tesseract. Give it to {@code ExtractionRules.builder().ocr(...)}. Immutable. */
public final class Tesseract implements Ocr {
    private static final Set<String> TYPES =
            Set.of("application/pdf", "image/png", "image/jpeg", "image/tiff", "image/gif", "image/bmp");
    private static final Set<String> ENDINGS = Set.of("pdf", "png", "jpg", "jpeg", "tif", "tiff", "gif", "bmp");

    private final Settings settings;

    private Tesseract(Settings settings) {
        this.settings = settings;
    }

    /** Short for {@code builder().languages(languages).build()}. */
    public static Tesseract of(String... languages) {
        return builder().languages(languages).build();
    }

    /** A builder that starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public boolean reads(String mediaType) {
        return TYPES.contains(mediaType);
    }

    @Override
    public Set<String> endings() {
        return ENDINGS;
    }

    @Override
    public Class<? extends PageScanner> scanner() {
        return TesseractScanner.class;
    }

    @Override
    public List<String> settings() {
        return settings.toList();
    }

    @Override
    public Duration timeLimit() {
        return settings.timeLimit();
    }

    /** Collects the settings. */
    public static final class Builder {
        private String program = "tesseract";
        private List<String> languages = List.of("eng");
        private int maxPages = 100;
        private Duration timeLimit = Duration.ofMinutes(10);

        private Builder() {}

        /** Sets the languages of the scans by Tesseract's codes, such as {@code deu}, the commonest first; {@code eng} by default. */
        public Builder languages(String... languages) {
            if (languages.length == 0) {
                throw new IllegalArgumentException("OCR needs a language, such as eng");
            }
            this.languages = List.of(languages);
            return this;
        }

        /** Sets the most pages that are scanned of one file; 100 by default. */
        public Builder maxPages(int maxPages) {
            if (maxPages < 1) {
                throw new IllegalArgumentException("The most pages to scan must be 1 or more, not " + maxPages);
            }
            this.maxPages = maxPages;
            return this;
        }

        /** Sets how long the scan of one file may take; ten minutes by default. It does not count against {@code extractionTime}. */
        public Builder timeLimit(Duration timeLimit) {
            if (timeLimit.compareTo(Duration.ofMillis(1)) < 0 || timeLimit.compareTo(Duration.ofDays(1)) > 0) {
                throw new IllegalArgumentException("The time limit of a scan must be from a millisecond to a day");
            }
            this.timeLimit = timeLimit;
            return this;
        }

        /** Sets where Tesseract is; by default it is looked for on the {@code PATH}. */
        public Builder program(Path program) {
            this.program = program.toAbsolutePath().toString();
            return this;
        }

        /**
         * Asks Tesseract for its languages, so that what is missing shows now and not at each file.
         *
         * @throws IllegalStateException if Tesseract cannot be run
         * @throws IllegalArgumentException if it lacks one of the languages
         */
        public Tesseract build() {
            LanguagePacks.of(program).require(languages);
            return new Tesseract(new Settings(program, String.join("+", languages), maxPages, timeLimit));
        }
    }
}
