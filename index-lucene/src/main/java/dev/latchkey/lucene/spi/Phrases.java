package dev.latchkey.lucene.spi;

import java.util.Set;
import static java.util.stream.Collectors.toSet;

import dev.latchkey.lucene.spi.words.Lexicon;
import dev.latchkey.lucene.spi.words.Spellings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes an engine's queries for the words that someone has typed. Each method's result is empty if the text holds no word. */
public interface Phrases<Q> {
    Optional<Q> phrase(String field, String text, float weight);

    /** The words that start with a text. */
    Optional<Q> prefix(String field, String start, float weight);

    /** The places where the words of a text stand together, but for so many moves of one position. */
    Optional<Q> near(String field, String text, int moves, float weight);

    /** The documents that have a text as one of their {@link Names}. */
Optional<Q> name(String text, float weight);

/** Those of the default analysis, for documents in the languages of some lexicons. */
    record Default<Q>(Dialect<Q> dialect, List<Lexicon> lexicons) implements Phrases<Q> {
        private static final float WEIGHT_OF_A_FORM = 0.5f;

        @Override
        public Optional<Q> phrase(String field, String text, float weight) {
            Spellings spellings = new Spellings(text, lexicons);
            List<Q> any = new ArrayList<>();
            spellings.stems().forEach(stems -> any.add(dialect.terms(field, stems, weight)));
            WordFields.formsOf(field)
                    .ifPresent(forms -> spellings
                            .forms()
                            .forEach(form -> any.add(dialect.terms(forms, List.of(form), WEIGHT_OF_A_FORM * weight))));
            return any.isEmpty() ? Optional.empty() : Optional.of(dialect.anyOf(any));
        }

        @Override
        public Optional<Q> near(String field, String text, int moves, float weight) {
            return Optional.of(dialect.anyOf(lexicons.stream()
                    .map(lexicon -> dialect.near(field, lexicon.stemsOf(text), moves, weight))
                    .toList()));
        }

        @Override
public Optional<Q> name(String text, float weight) {
    Set<String> terms = lexicons.stream().flatMap(lexicon -> Names.termOf(text, lexicon).stream()).collect(toSet());
    return terms.isEmpty() ? Optional.empty() : Optional.of(dialect.anyKey(Names.FIELD, terms, weight));
}

@Override public Optional<Q> prefix(String field, String start, float weight) {
            String prefix = Spellings.prefixOf(start);
            return prefix.isEmpty()
                    ? Optional.empty()
                    : WordFields.formsOf(field)
                            .flatMap(forms -> phrase(field, start, weight)
                                    .map(whole -> dialect.anyOf(List.of(whole, dialect.prefix(forms, prefix, weight)))))
                            .or(() -> phrase(field, start, weight));
        }
    }
}
