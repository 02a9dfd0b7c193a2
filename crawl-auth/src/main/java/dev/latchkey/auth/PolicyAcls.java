package dev.latchkey.auth;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.authz.Candidate;
import dev.latchkey.authz.InstantRule;
import dev.latchkey.pattern.UrlPattern;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * ACLs that an administrator attaches to URL patterns.
 *
 * <p>Only the pattern that fits a URL best applies: one for exactly that URL, else the prefix with the longest path and
 * then host, else the first other one that was added. It permits those whom its ACL permits, and denies everyone else.
 * A URL that no pattern matches is left to later rows.
 */
public final class PolicyAcls implements InstantRule {
    private record Policy(UrlPattern pattern, Specificity specificity, Acl acl) {}

    private final List<Policy> bestFirst;

    private PolicyAcls(List<Policy> policies) {
        this.bestFirst = policies.stream()
                .sorted(Comparator.comparing(Policy::specificity).reversed())
                .toList();
    }

    /** A builder with no policies. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public Decision decide(Identity identity, Candidate document) {
        for (Policy policy : bestFirst) {
            if (policy.pattern().matches(document.url())) {
                return policy.acl().decideAlone(identity) == Decision.PERMIT ? Decision.PERMIT : Decision.DENY;
            }
        }
        return Decision.INDETERMINATE;
    }

    @Override
    public boolean canDecideWithoutAcl(String url) {
        return bestFirst.stream().anyMatch(policy -> policy.pattern().matches(url));
    }

    @Override
    public String toString() {
        return "policy ACLs";
    }

    /** Collects policies. */
    public static final class Builder {
        private final List<Policy> policies = new ArrayList<>();

        private Builder() {}

        /**
         * Attaches an ACL to a GSA pattern. If the ACL permits anyone, the pattern's host matches only at a label boundary.
         *
         * @throws IllegalArgumentException if the pattern is invalid or already has an ACL, or the ACL inherits
         */
        public Builder add(String pattern, Acl acl) {
            UrlPattern urls = UrlPattern.gsa(pattern);
            if (acl.inheritFrom().isPresent()) {
                throw new IllegalArgumentException("The policy ACL for " + urls + " cannot inherit");
            }
            if (policies.stream().anyMatch(policy -> policy.pattern().toString().equals(urls.toString()))) {
                throw new IllegalArgumentException(
                        urls + " has a policy ACL already, and only one applies: merge the two");
            }
            policies.add(new Policy(
                    acl.permits().isEmpty() ? urls : urls.atLabelBoundary(), Specificity.of(urls.toString()), acl));
            return this;
        }

        /** The rule. */
        public PolicyAcls build() {
            return new PolicyAcls(policies);
        }
    }
}
