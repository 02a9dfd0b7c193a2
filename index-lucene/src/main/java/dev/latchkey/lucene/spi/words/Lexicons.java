package dev.latchkey.lucene.spi.words;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** One index's lexicons. Each is made when it is first needed. Thread-safe. */
public final class Lexicons {
    private final WordCache cache = new WordCache();
    private final Lexicon english = new Lexicon(LuceneLanguages.english(), cache);
    private final Map<String, Lexicon> byCode = new ConcurrentHashMap<>();

    public Lexicon english() {
        return english;
    }

    /** English stands in for a language that is unknown, or that Lucene cannot stem. */
    public Lexicon of(Optional<String> code) {
        return code.map(known -> byCode.computeIfAbsent(
                        known,
                        absent -> LuceneLanguages.named(known)
                                .map(language -> new Lexicon(language, cache))
                                .orElse(english)))
                .orElse(english);
    }
}
