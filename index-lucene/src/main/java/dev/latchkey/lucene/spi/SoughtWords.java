package dev.latchkey.lucene.spi;

import dev.latchkey.lucene.spi.words.Sentence;
import dev.latchkey.query.Query;
import java.util.List;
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
