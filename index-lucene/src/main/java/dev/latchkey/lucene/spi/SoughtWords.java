package dev.latchkey.lucene.spi;

import static java.util.stream.Collectors.toSet;

import dev.latchkey.lucene.spi.words.Sentence;
import dev.latchkey.query.Query;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Tells the words that a query looks for from those that it excludes or only filters by. */
final class SoughtWords {
    private SoughtWords() {}

    /** Its phrases and prefixes with their synonyms, in order and each once. */
    static List<Query> in(Query query) {
        return scoredPartsOf(query).flatMap(SoughtWords::ofPart).distinct().toList();
    }

    /** The content words of those of its loose parts that are no sentences. */
    static List<String> ofShortLooseQueriesIn(Query query) {
        return scoredPartsOf(query)
                .flatMap(part ->
                        part instanceof Query.Loose loose ? Stream.of(new Sentence(loose.words())) : Stream.empty())
                .filter(Sentence::isShort)
                .flatMap(sentence -> sentence.contentWords().stream())
                .map(Sentence.Term::text)
                .distinct()
                .toList();
    }

    /** Those of {@link #in} that bind as they stand, or are identifiers. */
    static Set<Query> exactIn(Query query) {
        return scoredPartsOf(query)
                .flatMap(part -> part instanceof Query.Loose loose
                        ? new Sentence(loose.words()).identifiers().stream().map(Query::phrase)
                        : ofPart(part))
                .collect(toSet());
    }

    /** For each synonym among {@link #in}, the word that was typed. */
    static Map<Query, Query> bySynonym(Query query) {
        Map<Query, Query> typed = new HashMap<>();
        scoredPartsOf(query)
                .filter(Query.Loose.class::isInstance)
                .map(Query.Loose.class::cast)
                .forEach(loose -> {
                    List<String> words = wordsOf(loose).toList();
                    words.forEach(word -> loose.synonymsOf(word).stream()
                            .filter(synonym -> !words.contains(synonym))
                            .forEach(synonym -> typed.putIfAbsent(Query.phrase(synonym), Query.phrase(word))));
                });
        return typed;
    }

    private static Stream<Query> scoredPartsOf(Query query) {
        if (query instanceof Query.AllOf all) {
            return all.queries().stream().flatMap(SoughtWords::scoredPartsOf);
        }
        if (query instanceof Query.AnyOf any) {
            return any.queries().stream().flatMap(SoughtWords::scoredPartsOf);
        }
        if (query instanceof Query.Loose loose) {
            return Stream.concat(scoredPartsOf(loose.bound()), Stream.of(loose));
        }
        return query instanceof Query.Narrowed narrowed ? scoredPartsOf(narrowed.query()) : Stream.of(query);
    }

    private static Stream<Query> ofPart(Query part) {
        if (part instanceof Query.Loose loose) {
            return wordsOf(loose)
                    .flatMap(word -> Stream.concat(Stream.of(word), loose.synonymsOf(word).stream()))
                    .map(Query::phrase);
        }
        return part instanceof Query.Phrase || part instanceof Query.Prefix ? Stream.of(part) : Stream.empty();
    }

    private static Stream<String> wordsOf(Query.Loose loose) {
        Sentence sentence = new Sentence(loose.words());
        if (sentence.contentWords().isEmpty() || loose.required() == Query.Loose.Required.ALL) {
            return sentence.allWords().stream();
        }
        return (LooseWords.needsAll(loose, sentence) ? sentence.contentWords() : sentence.pieces())
                .stream().map(Sentence.Term::text);
    }
}
