package dev.latchkey.lucene.spi;

import static java.util.stream.Collectors.toSet;

import dev.latchkey.lucene.spi.words.Lexicon;
import dev.latchkey.lucene.spi.words.Spellings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes an engine's queries for the words that someone has typed. Each method's result is empty if the text holds no word. */
public interface Phrases<Q> {
    /** A word or phrase in any of its spellings. */
    Optional<Q> phrase(String field, String text, float weight);

    /** Those matches of {@link #phrase} that spell a word as it was typed. Empty too if they cannot be told from the others. */
    Optional<Q> veryWord(String field, String text, float weight);

    /** The words that start with a text. */
    Optional<Q> prefix(String field, String start, float weight);

    /** The places where the words of a text stand together, but for so many moves of one position. */
    Optional<Q> near(String field, String text, int moves, float weight);

    /** The documents that have a text as one of their {@link Names}. */
    Optional<Q> name(String text, float weight);

    /** Those of the default analysis, for documents in the languages of some lexicons. For one thread. */
    final class Default<Q> implements Phrases<Q> {
        private static final float WEIGHT_OF_A_FORM = 0.5f;

        private final Dialect<Q> dialect;
        private final List<Lexicon> lexicons;
        private final Map<String, Spellings> spellings = new HashMap<>();

        public Default(Dialect<Q> dialect, List<Lexicon> lexicons) {
            this.dialect = dialect;
            this.lexicons = lexicons;
        }

        @Override
        public Optional<Q> phrase(String field, String text, float weight) {
            Spellings all = spellingsOf(text);
            if (all.stems().isEmpty()) {
                return Optional.empty();
            }
            List<Q> any = new ArrayList<>();
            any.add(dialect.bestOf(all.stems().stream()
                    .map(stems -> dialect.terms(field, stems, weight))
                    .toList()));
            WordFields.formsOf(field)
                    .ifPresent(forms -> all.forms().forEach(form -> any.add(form(forms, form, weight))));
            return Optional.of(dialect.anyOf(any));
        }

        @Override
        public Optional<Q> veryWord(String field, String text, float weight) {
            return WordFields.formsOf(field)
                    .flatMap(forms -> spellingsOf(text).veryWord().map(form -> form(forms, form, weight)));
        }

        @Override
        public Optional<Q> near(String field, String text, int moves, float weight) {
            return Optional.of(dialect.bestOf(lexicons.stream()
                    .map(lexicon -> dialect.near(field, lexicon.stemsOf(text), moves, weight))
                    .toList()));
        }

        @Override
        public Optional<Q> name(String text, float weight) {
            Set<String> terms = lexicons.stream()
                    .flatMap(lexicon -> Names.termOf(text, lexicon).stream())
                    .collect(toSet());
            return terms.isEmpty() ? Optional.empty() : Optional.of(dialect.anyKey(Names.FIELD, terms, weight));
        }

        @Override
        public Optional<Q> prefix(String field, String start, float weight) {
            String prefix = Spellings.prefixOf(start);
            return prefix.isEmpty()
                    ? Optional.empty()
                    : WordFields.formsOf(field)
                            .flatMap(forms -> phrase(field, start, weight)
                                    .map(whole -> dialect.anyOf(List.of(whole, dialect.prefix(forms, prefix, weight)))))
                            .or(() -> phrase(field, start, weight));
        }

        private Q form(String field, String form, float weight) {
            return dialect.terms(field, List.of(form), WEIGHT_OF_A_FORM * weight);
        }

        private Spellings spellingsOf(String text) {
            return spellings.computeIfAbsent(text, typed -> new Spellings(typed, lexicons));
        }
    }
}
