package dev.latchkey.search;

import dev.latchkey.query.Query;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says what to search for when a query finds nothing for one reader. Hidden documents have no say in that. */
record Fallbacks(Suggestions suggestions, String typed) {
    /**
     * A query to try.
     *
     * @param corrected its text, if that is not what was typed
     */
    record Attempt(Query query, Optional<String> corrected) {
        boolean isRelaxed() {
            return query instanceof Query.Loose loose && loose.relaxed();
        }
    }

    /** The attempts after a query's first, in order: all its words spelt right are a better answer than some of them. */
    List<Attempt> after(Query query) throws IOException {
        if (!(query instanceof Query.Loose loose)) {
            return List.of();
        }
        Optional<String> corrected = suggestions.correct(typed, loose.words());
        List<Attempt> attempts = new ArrayList<>();
        corrected.ifPresent(text -> attempts.add(new Attempt(Query.parseLoosely(text), corrected)));
        attempts.add(new Attempt(loose.relax(), Optional.empty()));
        if (corrected.map(Query::parseLoosely).orElse(null) instanceof Query.Loose better) {
            attempts.add(new Attempt(better.relax(), corrected));
        }
        return attempts;
    }
}
