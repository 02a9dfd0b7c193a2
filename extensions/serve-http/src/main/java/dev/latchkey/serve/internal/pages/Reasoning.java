package dev.latchkey.serve.internal.pages;

import dev.latchkey.access.AclTrace;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Inheritance;
import dev.latchkey.search.Explanation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An explanation, laid out for drawing.
 *
 * @param chain the ACLs from the topmost ancestor down to the document's own
 */
record Reasoning(boolean shown, List<Step> chain, Optional<String> fault, List<String> steps, List<String> audience) {
    /**
     * One ACL.
     *
     * @param downward how it combines with the next one; empty for the document's own
     */
    record Step(String url, String tone, String verdict, boolean deciding, String downward) {}

    static Reasoning of(Explanation explanation) {
        return new Reasoning(
                explanation.decision() == Decision.PERMIT,
                explanation.acl().map(Reasoning::chainOf).orElse(List.of()),
                explanation.acl().flatMap(AclTrace::fault),
                explanation.steps(),
                explanation.audience());
    }

    private static List<Step> chainOf(AclTrace trace) {
        List<Step> chain = new ArrayList<>();
        for (int index = trace.chain().size() - 1; index >= 0; index--) {
            AclTrace.Link link = trace.chain().get(index);
            boolean permits = link.decision() == Decision.PERMIT;
            chain.add(new Step(
                    link.url(),
                    link.entry().isEmpty() ? "plain" : permits ? "good" : "bad",
                    link.entry()
                            .map(entry -> (permits ? "Permits the " : "Denies the ") + entry)
                            .orElse("No entry matches"),
                    trace.deciding().equals(Optional.of(link)),
                    index == 0 ? "" : inWords(link.inheritance())));
        }
        return chain;
    }

    private static String inWords(Inheritance inheritance) {
        return switch (inheritance) {
            case LEAF_NODE -> "nothing may inherit from it";
            case CHILD_OVERRIDES -> "the child overrides";
            case PARENT_OVERRIDES -> "the parent overrides";
            case AND_BOTH_PERMIT -> "both must permit";
        };
    }
}
