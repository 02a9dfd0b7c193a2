package dev.latchkey.opensearch;

import dev.latchkey.access.Decision;
import dev.latchkey.index.SecureMatch;
import dev.latchkey.index.Visibility;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * What one searcher may see of a query's matches, by the accesses that those have.
 *
 * @param surelyShown the documents that are seen whatever their URL
 * @param checked the decisions on the accesses with which a document is seen if it passes the check
 */
record Trimming(Clause surelyShown, Map<DocumentAccess, Decision> checked, Predicate<SecureMatch> check) {
    /** Shows every document, for an administrator's listing. */
    static final Trimming NONE = new Trimming(Clause.exists(Fields.ACCESS), Map.of(), match -> true);

    static Trimming of(Visibility visibility, List<DocumentAccess> amongMatches, ViewAcls acls) throws IOException {
        if (!visibility.evaluator().isOf(acls.graph())) {
            throw new IllegalArgumentException("The evaluator must come from this snapshot's acls()");
        }
        List<DocumentAccess> shown =
                new ArrayList<>(visibility.includesPublic() ? List.of(DocumentAccess.PUBLIC) : List.of());
        Map<DocumentAccess, Decision> checked = new LinkedHashMap<>();
        List<DocumentAccess> secure = amongMatches.stream()
                .filter(access -> !access.equals(DocumentAccess.PUBLIC))
                .toList();
        acls.decide(secure, visibility.evaluator()).forEach((access, decision) -> {
            if (visibility.shown().contains(decision)) {
                shown.add(access);
            } else if (visibility.checked().contains(decision)) {
                checked.put(access, decision);
            }
        });
        return new Trimming(withAccess(shown), checked, visibility.check());
    }

    Clause toBeChecked() {
        return withAccess(checked.keySet());
    }

    Clause possiblyShown() {
        return checked.isEmpty() ? surelyShown : Clause.anyOf(List.of(surelyShown, toBeChecked()));
    }

    /** For a document that is {@link #possiblyShown}. */
    boolean shows(Match match) {
        Decision decision = checked.get(match.access());
        return decision == null
                || check.test(new SecureMatch(match.url(), match.access().connector(), decision));
    }

    private static Clause withAccess(Collection<DocumentAccess> accesses) {
        return Clause.terms(
                Fields.ACCESS, accesses.stream().map(DocumentAccess::term).toList());
    }
}
