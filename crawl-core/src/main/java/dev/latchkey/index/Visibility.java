package dev.latchkey.index;

import dev.latchkey.access.AclEvaluator;
import dev.latchkey.access.Decision;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The documents that one read may see. An index applies it while it matches.
 *
 * @param includesPublic whether public documents are seen
 * @param evaluator decides a secure document's ACL. Each distinct ACL need be put to it only once
 * @param shown the ACL decisions with which a secure document is seen
 * @param checked the ACL decisions with which it is seen if it passes the check. With any other, it is hidden
 * @param check decides the documents whose ACL decision is among {@code checked}
 */
public record Visibility(
        boolean includesPublic,
        AclEvaluator evaluator,
        Set<Decision> shown,
        Set<Decision> checked,
        Predicate<SecureMatch> check) {

    /** Whether any secure document can be seen. */
    public boolean includesSecure() {
        return !shown.isEmpty() || !checked.isEmpty();
    }

    /** The public documents and those that ACLs alone show. No rule is asked, so it is the same throughout a search. */
    public Visibility withoutChecks() {
        return new Visibility(true, evaluator, shown, Set.of(), match -> false);
    }
}
