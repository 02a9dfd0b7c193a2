package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.limits.Limits;
import dev.latchkey.url.Url;

/** Reads web pages that tests write. */
final class Pages {
    private Pages() {}

    static Extraction read(String html) throws ExtractionException, InterruptedException {
        return read(html, ExtractionRules.none());
    }

    static Extraction read(String html, ExtractionRules rules) throws ExtractionException, InterruptedException {
        try (Extractor extractor = Extractor.create(Limits.defaults(), rules)) {
            return extractor.extract(
                    RawContent.of("", "text/html; charset=utf-8", html.getBytes(UTF_8)),
                    Url.of("http://example.com/page"));
        }
    }

    /** The page's text, with a bar between its blocks. */
    static String textOf(String html) throws ExtractionException, InterruptedException {
        return read(html).text().replace('\n', '|');
    }
}
