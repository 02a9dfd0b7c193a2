package dev.latchkey.search;

import dev.latchkey.query.Query;
import dev.latchkey.query.Query.Loose.Required;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says what to search for when a query finds nothing for one reader. Hidden documents have no say in that. */
record Fallbacks(Suggestions suggestions, RankingProfile profile, String typed) {
    /**
     * A query to try.
     *
     * @param corrected its text, if that is not what was typed
     */
    record Attempt(Query query, Optional<String> corrected) {
        boolean isRelaxed() {
            return query instanceof Query.Loose loose && loose.required() == Required.ANY;
        }
    }

    /** The attempts after a query's first, in order: all its words spelt right are a better answer than some of them. */
    List<Attempt> after(Query query) throws IOException {
        if (typed.isEmpty() || !(query instanceof Query.Loose loose) || loose.required() == Required.ALL) {
            return List.of();
        }
        // A word that has synonyms is spelt right, even if no document has it.
        List<String> doubtful = loose.words().stream()
                .filter(word -> loose.synonymsOf(word).isEmpty())
                .toList();
        Optional<String> corrected = suggestions.correct(typed, doubtful);
        Optional<Query> better = corrected.map(Query::parseLoosely).map(profile::withSynonyms);
        List<Attempt> attempts = new ArrayList<>();
        better.ifPresent(whole -> attempts.add(new Attempt(whole, corrected)));
        if (better.orElse(query) instanceof Query.Loose words) {
            attempts.add(new Attempt(words.requiring(Required.ANY), corrected));
        }
        return attempts;
    }
}
