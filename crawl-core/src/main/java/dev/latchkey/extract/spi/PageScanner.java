package dev.latchkey.extract.spi;

import java.io.IOException;
import java.util.List;

/** Finds the words in the pictures of one file, in a child JVM. */
public interface PageScanner {
    /**
     * Adds the text of the pages that a job wants, in their order. If it throws, the pages that it has added stay.
     *
     * @param settings see {@link Ocr#settings()}
     */
    void scan(ScanJob job, List<String> settings) throws IOException, InterruptedException;
}
