package dev.latchkey.lucene.spi.words;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** One index's lexicons. Each is made when it is first needed. Thread-safe. */
public final class Lexicons {
    private final WordCache cache = new WordCache();
    private final Map<String, Lexicon> byCode = new ConcurrentHashMap<>();
    private final WordFilters filters;
    private final Lexicon english;

    public Lexicons() {
        this(WordFilters.NONE);
    }

    public Lexicons(WordFilters filters) {
        this.filters = filters;
        this.english = new Lexicon(LuceneLanguages.english().with(filters), cache);
    }

    /** Adds the name of the host's filters, if there are any, to a label that says how an index's terms are derived. */
    public String withFilterName(String label) {
        return filters.isEmpty() ? label : label + ' ' + filters.name();
    }

    public Lexicon english() {
        return english;
    }

    /** English stands in for a language that is unknown, or that Lucene cannot stem. */
    public Lexicon of(Optional<String> code) {
        return code.map(known -> byCode.computeIfAbsent(
                        known,
                        absent -> LuceneLanguages.named(known)
                                .map(language -> new Lexicon(language.with(filters), cache))
                                .orElse(english)))
                .orElse(english);
    }
}
