package dev.latchkey.ocr.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.extract.spi.PageScanner;
import dev.latchkey.extract.spi.ScanJob;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Runs Tesseract once for each page, so that a page that fails or comes too late costs only its own text. */
public final class TesseractScanner implements PageScanner {
    /** Finds columns, and which way up the page is. */
    private static final String LAYOUT_AND_ORIENTATION = "1";

    /** Tesseract is given a sound picture, so it ends like this only if it is set up wrongly or is told to end. */
    private static final Set<Integer> LOCAL_FAULT_STATUSES = Set.of(1, 127, 129, 130, 137, 143);

    @Override
    public void scan(ScanJob job, List<String> choices) throws IOException, InterruptedException {
        Settings settings = Settings.of(choices);
        long deadline = System.nanoTime() + settings.timeLimit().toNanos();
        int pagesLeft = settings.maxPages();
        try (Pages pages = Pages.of(job)) {
            int count = pages.count();
            for (int page = 1; page <= count; page++) {
                if (!job.wants(page)) {
                    continue;
                }
                if (pagesLeft-- == 0 || System.nanoTime() - deadline > 0) {
                    job.markTruncated();
                    return;
                }
                Optional<Greymap> picture = draw(pages, page, job);
                if (picture.isPresent()) {
                    job.addPage(page, recognise(picture.get(), job, settings, deadline));
                }
            }
        }
    }

    /** Empty if the page is blank or damaged. */
    private static Optional<Greymap> draw(Pages pages, int page, ScanJob job) {
        try {
            return Optional.of(new Greymap(pages.draw(page))).filter(picture -> !picture.isBlank());
        } catch (IOException | RuntimeException e) {
            job.markTruncated();
            return Optional.empty();
        }
    }

    private static String recognise(Greymap picture, ScanJob job, Settings settings, long deadline)
            throws IOException, InterruptedException {
        Path input = job.file().resolveSibling("page.pgm");
        Path output = job.file().resolveSibling("page.txt");
        ProcessBuilder command = new ProcessBuilder(
                        settings.program(),
                        input.toString(),
                        "stdout",
                        "-l",
                        settings.languages(),
                        "--psm",
                        LAYOUT_AND_ORIENTATION)
                .redirectOutput(output.toFile())
                .redirectError(Redirect.DISCARD);
        // Each core has a child JVM of its own.
        command.environment().put("OMP_THREAD_LIMIT", "1");
        try {
            write(picture, input, job);
            OptionalInt status = job.run(command, Duration.ofNanos(deadline - System.nanoTime()));
            if (status.isPresent() && LOCAL_FAULT_STATUSES.contains(status.getAsInt())) {
                throw job.localFault("Tesseract has ended with status " + status.getAsInt()
                        + ": it was stopped, or lacks a library or a language pack");
            }
            if (!status.equals(OptionalInt.of(0))) {
                job.markTruncated();
                return "";
            }
            return new String(Files.readAllBytes(output), UTF_8);
        } finally {
            Files.deleteIfExists(input);
            Files.deleteIfExists(output);
        }
    }

    private static void write(Greymap picture, Path file, ScanJob job) throws IOException {
        try {
            picture.writeTo(file);
        } catch (IOException e) {
            throw job.localFault("a temporary file cannot be used: " + e);
        }
    }
}
