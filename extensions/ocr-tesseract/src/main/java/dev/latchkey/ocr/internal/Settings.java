package dev.latchkey.ocr.internal;

import java.time.Duration;
import java.util.List;

/**
 * The choices made on a {@code Tesseract.Builder}.
 *
 * @param languages as Tesseract takes them, such as {@code eng+deu}
 */
public record Settings(String program, String languages, int maxPages, Duration timeLimit) {
    static Settings of(List<String> list) {
        return new Settings(list.get(0), list.get(1), Integer.parseInt(list.get(2)), Duration.parse(list.get(3)));
    }

    /** The form in which they reach a child JVM. */
    public List<String> toList() {
        return List.of(program, languages, Integer.toString(maxPages), timeLimit.toString());
    }
}
