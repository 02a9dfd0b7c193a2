package dev.latchkey.index;

import dev.latchkey.access.AclEvaluator;
import dev.latchkey.access.Decision;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * The documents that one read may see. An index applies it while it matches.
 *
 * @param includesPublic whether public documents are seen
 * @param evaluator decides a secure document's ACL. Each distinct ACL need be put to it only once
 * @param shown the ACL decisions with which a secure document is seen
 * @param checked the ACL decisions with which it is seen if it passes the check. With any other, it is hidden
 * @param check takes the document's URL and its ACL decision
 */
public record Visibility(
        boolean includesPublic,
        AclEvaluator evaluator,
        Set<Decision> shown,
        Set<Decision> checked,
        BiPredicate<String, Decision> check) {

    /** Whether any secure document can be seen. */
    public boolean includesSecure() {
        return !shown.isEmpty() || !checked.isEmpty();
    }
}
