package dev.latchkey.lucene.spi;

import dev.latchkey.lucene.spi.words.Sentence;
import dev.latchkey.query.Query;
import java.util.List;
import java.util.stream.Stream;

/** Tells the words that a query looks for from those that it excludes or only filters by. */
public final class SoughtWords {
    private SoughtWords() {}

    /** Its phrases and prefixes, in order and each once. */
    public static List<Query> in(Query query) {
        return all(query).distinct().toList();
    }

    private static Stream<Query> all(Query query) {
        if (query instanceof Query.AllOf all) {
            return all.queries().stream().flatMap(SoughtWords::all);
        }
        if (query instanceof Query.AnyOf any) {
            return any.queries().stream().flatMap(SoughtWords::all);
        }
        if (query instanceof Query.Loose loose) {
            Sentence sentence = new Sentence(loose.words());
            Stream<String> words = sentence.contentWords().isEmpty()
                    ? sentence.allWords().stream()
                    : sentence.pieces().stream().map(Sentence.Term::text);
            return Stream.concat(all(loose.bound()), words.map(Query::phrase));
        }
        if (query instanceof Query.Narrowed narrowed) {
            return all(narrowed.query());
        }
        return query instanceof Query.Phrase || query instanceof Query.Prefix ? Stream.of(query) : Stream.empty();
    }
}
