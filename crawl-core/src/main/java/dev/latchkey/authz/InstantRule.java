package dev.latchkey.authz;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A rule that answers from memory, and so {@linkplain AuthzRule#isInstant() is applied inside the index}. */
public interface InstantRule extends AuthzRule {
    /** Decides one document, on the searching thread. It may be asked for every match, and more than once. */
    Decision decide(Identity identity, Candidate document);

    @Override
    default Map<String, Decision> decide(Identity identity, List<Candidate> batch) {
        Map<String, Decision> decisions = new HashMap<>();
        batch.forEach(document -> decisions.put(document.url(), decide(identity, document)));
        return decisions;
    }

    @Override
    default boolean isInstant() {
        return true;
    }
}
