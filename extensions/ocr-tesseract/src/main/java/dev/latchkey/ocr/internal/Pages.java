package dev.latchkey.ocr.internal;

import dev.latchkey.extract.spi.ScanJob;
import java.awt.image.BufferedImage;
import java.io.Closeable;
import java.io.IOException;

/** The pages of a file as pictures, counted from 1. They are decoded in Java, so that no hostile file reaches a native library. */
interface Pages extends Closeable {
    /** An A3 page at 300 dpi fits. */
    double MAX_PIXELS = 20_000_000;

    /** Tesseract refuses a picture with a longer side. */
    double MAX_SIDE = 32_000;

    static Pages of(ScanJob job) throws IOException {
        return job.mediaType().equals("application/pdf") ? PdfPages.open(job) : ImagePages.open(job);
    }

    /** By how much each side of a picture must be divided to fit; 1 or more. */
    static double reductionOf(double width, double height) {
        return Math.max(1, Math.max(Math.sqrt(width * height / MAX_PIXELS), Math.max(width, height) / MAX_SIDE));
    }

    int count() throws IOException;

    BufferedImage draw(int page) throws IOException;
}
