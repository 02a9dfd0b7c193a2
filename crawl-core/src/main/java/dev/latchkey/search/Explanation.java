package dev.latchkey.search;

import dev.latchkey.access.AclTrace;
import dev.latchkey.access.Decision;
import dev.latchkey.authz.AuthzTable;
import java.util.List;
import java.util.Optional;

/**
 * Why a document is shown to someone or hidden. It tells of hidden documents, so it is for administrators only.
 *
 * @param decision the result. The document is shown only on {@code PERMIT}
 * @param row the row of the authorization table that decided, if one did
 * @param acl what the document's ACLs say, if it is secure and the user's groups are known
 * @param steps the whole reasoning in words
 * @param audience whom the deciding ACL names, in words, with any name that differs from one of the user's only in case
 */
public record Explanation(
        Decision decision,
        Optional<AuthzTable.Row> row,
        Optional<AclTrace> acl,
        List<String> steps,
        List<String> audience) {
    /** Keeps each step to one line of plain text, since names in it come from pages and directories. */
    public Explanation {
        steps = inPlainLines(steps);
        audience = inPlainLines(audience);
    }

    @Override
    public String toString() {
        return decision + "\n" + String.join("\n", steps);
    }

    private static List<String> inPlainLines(List<String> sentences) {
        return sentences.stream()
                .map(sentence -> sentence.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " "))
                .toList();
    }
}
