package dev.latchkey.ocr;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The languages that an installed Tesseract can read. */
record LanguagePacks(List<String> installed) {
    private static final int SECONDS_TO_ANSWER = 30;

    /** The pack that finds which way up a page is. It reads no words. */
    private static final String ORIENTATION = "osd";

    static LanguagePacks of(String program) {
        try {
            // A heading comes first.
            return new LanguagePacks(listing(program)
                    .lines()
                    .skip(1)
                    .filter(pack -> !pack.equals(ORIENTATION))
                    .toList());
        } catch (IOException e) {
            throw new IllegalStateException(
                    "OCR needs Tesseract, and \"" + program
                            + "\" cannot be run. Install it, as with: apt-get install tesseract-ocr",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The thread was interrupted while it waited for Tesseract", e);
        }
    }

    void require(List<String> languages) {
        for (String language : languages) {
            if (!installed.contains(language)) {
                throw new IllegalArgumentException(
                        "Tesseract has no language \"" + language + "\", only " + installed
                                + ". Name one by its code, such as deu, and install its pack, as with: apt-get install tesseract-ocr-deu");
            }
        }
    }

    private static String listing(String program) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(program, "--list-langs")
                .redirectError(Redirect.DISCARD)
                .start();
        try {
            if (!process.waitFor(SECONDS_TO_ANSWER, TimeUnit.SECONDS) || process.exitValue() != 0) {
                throw new IOException("It did not list its languages");
            }
            return new String(process.getInputStream().readAllBytes(), UTF_8);
        } finally {
            process.destroyForcibly();
        }
    }
}
