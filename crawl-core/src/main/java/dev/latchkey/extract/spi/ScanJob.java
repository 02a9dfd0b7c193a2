package dev.latchkey.extract.spi;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/** One file that a {@link PageScanner} is to read, and where its text goes. Pages are counted from 1. */
public interface ScanJob {
    /** The file. Its folder is private, and takes temporary files. */
    Path file();

    /** The file's type. */
    String mediaType();

    /** The password that opens it, if it needs one. */
    Optional<String> password();

    /** Whether a page's text is still missing, and has room. */
    boolean wants(int page);

    /** Takes a page's text. */
    void addPage(int page, String text);

    /** Notes that some page is left out. */
    void markTruncated();

    /** Runs a program that does not outlive this JVM, and returns its exit status. Empty if it was ended for taking too long. */
    OptionalInt run(ProcessBuilder program, Duration timeLimit) throws IOException, InterruptedException;

    /** An exception to throw when this machine has failed, and not the file. The file is then scanned again later. */
    IOException localFault(String message);
}
