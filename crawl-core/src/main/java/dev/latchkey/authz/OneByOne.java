package dev.latchkey.authz;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** See {@link AuthzRule#oneByOne}. */
record OneByOne(String name, UrlCheck check) implements AuthzRule {
    @Override
    public Map<String, Decision> decide(Identity identity, List<Candidate> batch) throws Exception {
        Map<String, Decision> decisions = new HashMap<>();
        for (Candidate document : batch) {
            decisions.put(document.url(), check.decide(identity, document.url()));
        }
        return decisions;
    }

    @Override
    public int batchSize() {
        return 1;
    }

    @Override
    public String toString() {
        return name;
    }
}
