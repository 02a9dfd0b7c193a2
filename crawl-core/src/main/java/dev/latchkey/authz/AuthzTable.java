package dev.latchkey.authz;

import dev.latchkey.pattern.UrlPattern;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Decides who may read secure documents. Each row whose pattern matches is asked in turn; the first {@code PERMIT} or
 * {@code DENY} is final, and a document that no row decides is hidden.
 *
 * @param rows the rows, in order. ACLs count only if {@link AuthzRule#perUrlAcl()} is among them
 */
public record AuthzTable(List<Row> rows) {
    /**
     * One row.
     *
     * @param pattern the URLs that the rule is asked about; empty for all. A {@code PERMIT} counts only where the pattern
     *     matches {@linkplain UrlPattern#atLabelBoundary() at a label boundary}
     * @param connector the connector whose documents alone the rule is asked about; empty for all documents
     * @param rule the rule
     * @param timeout how long one call may take
     */
    public record Row(Optional<UrlPattern> pattern, Optional<String> connector, AuthzRule rule, Duration timeout) {
        /** Checks the time-out and the rule's batch size. */
        public Row {
            if (timeout.toMillis() < 1 || rule.batchSize() < 1) {
                throw new IllegalArgumentException("A row needs a time-out and a batch size above zero");
            }
        }

        /** A row for the documents of every source. */
        public Row(Optional<UrlPattern> pattern, AuthzRule rule, Duration timeout) {
            this(pattern, Optional.empty(), rule, timeout);
        }

        @Override
        public String toString() {
            return rule
                    + pattern.map(urls -> " for " + urls).orElse("")
                    + connector.map(name -> " for the connector " + name).orElse("");
        }
    }

    /** Copies the list. */
    public AuthzTable {
        rows = List.copyOf(rows);
    }

    /** The default table, in which each document's ACL decides. */
    public static AuthzTable aclsOnly() {
        return builder().add(AuthzRule.perUrlAcl()).build();
    }

    /** This table with one more row at its end, whose rule is asked only about the documents that belong to a connector. */
    public AuthzTable withConnectorRule(String connector, AuthzRule rule) {
        List<Row> more = new ArrayList<>(rows);
        more.add(new Row(Optional.empty(), Optional.of(connector), rule, Builder.DEFAULT_TIMEOUT));
        return new AuthzTable(more);
    }

    /** A builder with no rows. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects rows, in order. Unless one states its time-out, that is five seconds. */
    public static final class Builder {
        private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(5);

        private final List<Row> rows = new ArrayList<>();

        private Builder() {}

        /** Adds a row for all URLs. */
        public Builder add(AuthzRule rule) {
            return add(rule, DEFAULT_TIMEOUT);
        }

        /** Adds a row for all URLs. */
        public Builder add(AuthzRule rule, Duration timeout) {
            rows.add(new Row(Optional.empty(), rule, timeout));
            return this;
        }

        /** Adds a row for the URLs that match a GSA pattern. */
        public Builder add(String pattern, AuthzRule rule) {
            return add(pattern, rule, DEFAULT_TIMEOUT);
        }

        /** Adds a row for the URLs that match a GSA pattern. */
        public Builder add(String pattern, AuthzRule rule, Duration timeout) {
            return pattern.equals("/") ? add(rule, timeout) : add(UrlPattern.gsa(pattern), rule, timeout);
        }

        /** Adds a row for the URLs that match a pattern of any kind. */
        public Builder add(UrlPattern pattern, AuthzRule rule) {
            return add(pattern, rule, DEFAULT_TIMEOUT);
        }

        /** Adds a row for the URLs that match a pattern of any kind. */
        public Builder add(UrlPattern pattern, AuthzRule rule, Duration timeout) {
            rows.add(new Row(Optional.of(pattern), rule, timeout));
            return this;
        }

        /** The table. */
        public AuthzTable build() {
            return new AuthzTable(rows);
        }
    }
}
