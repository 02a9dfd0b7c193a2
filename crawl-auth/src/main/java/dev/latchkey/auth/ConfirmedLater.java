package dev.latchkey.auth;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.Candidate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** See {@link AuthzRules#confirmedLater}. */
record ConfirmedLater(AuthzRule rule) implements AuthzRule {
    @Override
    public Map<String, Decision> decide(Identity identity, List<Candidate> batch) throws Exception {
        Map<String, Decision> denials = new HashMap<>(rule.decide(identity, batch));
        denials.values().removeIf(Decision.PERMIT::equals);
        return denials;
    }

    @Override
    public int batchSize() {
        return rule.batchSize();
    }

    @Override
    public boolean isInstant() {
        return rule.isInstant();
    }

    @Override
    public void onLaterDecisions(Identity identity, Map<Candidate, Decision> decisions) {
        rule.onLaterDecisions(identity, decisions);
    }

    @Override
    public boolean canDecideWithoutAcl(String url) {
        return false;
    }

    @Override
    public String toString() {
        return rule + ", to be confirmed";
    }
}
