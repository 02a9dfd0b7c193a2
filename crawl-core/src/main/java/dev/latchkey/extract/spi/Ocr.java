package dev.latchkey.extract.spi;

import java.time.Duration;
import java.util.List;
import java.util.Set;

/** An OCR engine, as the host knows it. Its work is done in a child JVM. */
public interface Ocr {
    /** Whether it reads files of a type. */
    boolean reads(String mediaType);

    /** The endings of the names of those files, such as {@code png}. */
    Set<String> endings();

    /** The class that a child JVM makes for each file, by its public constructor without parameters. */
    Class<? extends PageScanner> scanner();

    /** All that the scanner is told. When these change, files are scanned again. */
    List<String> settings();

    /** The time after which the scanner gives up on a file. */
    Duration timeLimit();
}
