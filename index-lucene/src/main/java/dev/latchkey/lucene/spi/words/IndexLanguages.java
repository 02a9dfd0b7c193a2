package dev.latchkey.lucene.spi.words;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The languages that an index holds, by their codes. */
public record IndexLanguages(List<String> codes, Lexicons lexicons) {
    /** The lexicons that its documents were read with, English first. */
    public List<Lexicon> inUse() {
        return Stream.concat(Stream.of(lexicons.english()), codes.stream().map(code -> lexicons.of(Optional.of(code))))
                .distinct()
                .toList();
    }
}
