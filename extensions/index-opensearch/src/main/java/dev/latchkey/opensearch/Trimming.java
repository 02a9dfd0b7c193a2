package dev.latchkey.opensearch;

import dev.latchkey.access.Decision;
import dev.latchkey.index.SecureMatch;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What one searcher may see of a query's matches: what ACLs say, and the check of the documents that those leave open. */
record Trimming(AccessFilter filter, Predicate<SecureMatch> check) {
    /** Shows every document, for an administrator's listing. */
    static final Trimming NONE =
            new Trimming(new AccessFilter(Clause.exists(Fields.ACCESS), Map.of(), 0), match -> true);

    Clause surelyShown() {
        return filter.shown();
    }

    Clause toBeChecked() {
        return AccessFilter.withAccess(filter.checked().keySet());
    }

    Clause possiblyShown() {
        return filter.checked().isEmpty() ? surelyShown() : Clause.anyOf(List.of(surelyShown(), toBeChecked()));
    }

    /** For a document that is {@link #possiblyShown}. */
    boolean shows(Match match) {
        Decision decision = filter.checked().get(match.access());
        return decision == null
                || check.test(new SecureMatch(match.url(), match.access().connector(), decision));
    }
}
