package dev.latchkey.embed;

import static java.util.stream.Collectors.joining;

import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import dev.latchkey.document.internal.PassageCutter;
import dev.latchkey.internal.Fingerprint;
import java.util.List;
import java.util.stream.Stream;

/**
 * A passage as the embedder gets it: after its document's title and its headings, which say what it is about.
 *
 * @param key stands for the text, so that no text is embedded twice
 */
record PassageInput(Section passage, String text, String key) {
    /** A model reads only the first few hundred words, which must be mostly the passage's. */
    private static final int MAX_CONTEXT_LENGTH = 200;

    private static final int KEY_LENGTH = 32;

    static List<PassageInput> allOf(Document document) {
        return PassageCutter.cut(document, PassageCutter.DEFAULT_MAX_LENGTH).stream()
                .map(passage -> of(document, passage))
                .toList();
    }

    private static PassageInput of(Document document, Section passage) {
        String own = document.text().substring(passage.start(), passage.end());
        String context = Stream.concat(Stream.of(document.title()), passage.headings().stream())
                .filter(line -> !line.isBlank() && line.length() <= MAX_CONTEXT_LENGTH)
                .filter(line -> !own.startsWith(line) && !line.equals(Document.defaultTitle(document.url())))
                .distinct()
                .collect(joining("\n"));
        String text = context.isEmpty() ? own : context + '\n' + own;
        return new PassageInput(passage, text, Fingerprint.of(text).substring(0, KEY_LENGTH));
    }
}
