package dev.latchkey.authz;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import java.util.List;
import java.util.Map;

/**
 * Decides whether a user may read secure documents. It is never asked about public ones, or for an anonymous visitor.
 * Explanations and logs call it by its {@code toString()}.
 */
@FunctionalInterface
public interface AuthzRule {
    /**
     * Decides a batch of documents. A URL that the answer leaves out is {@code INDETERMINATE}, and goes to the next row.
     *
     * <p>Several batches are asked at once, on threads of Latchkey's, which are interrupted at the row's time-out. If a
     * call throws or is late, its documents are hidden from that search, since it might have denied them. Nothing is
     * retried.
     *
     * @param identity the user, with all groups resolved. A connector's own groups are among them only for that connector's
     *     documents, which then come in batches of their own
     * @return decisions by {@link Candidate#url()}
     */
    Map<String, Decision> decide(Identity identity, List<Candidate> batch) throws Exception;

    /** The most documents in one call. */
    default int batchSize() {
        return 20;
    }

    /**
     * Whether it answers at once, from memory, and the same way throughout a search. Until a document meets a row that is
     * not instant, rows are applied inside the index while it matches, one document at a time and with no time-out.
     */
    default boolean isInstant() {
        return false;
    }

    /**
     * Whether it could ever decide a document at this URL that has no ACL. It serves only to tell the host of secure
     * documents that nobody can find.
     */
    default boolean canDecideWithoutAcl(String url) {
        return true;
    }

    /** Hears what later rows decided of documents that this rule left open, so that a cache can remember it. */
    default void onLaterDecisions(Identity identity, Map<Candidate, Decision> decisions) {}

    /** The rule that follows each document's ACL. It is instant, and alone it makes the default table. */
    static AuthzRule perUrlAcl() {
        return PerUrlAcl.RULE;
    }

    /** A rule that decides one URL to a call, such as one that asks the document's server. */
    static AuthzRule oneByOne(String name, UrlCheck check) {
        return new OneByOne(name, check);
    }

    /** Decides one URL, on the terms of {@link AuthzRule#decide}. */
    @FunctionalInterface
    interface UrlCheck {
        /** Whether the user may read the document at a URL. */
        Decision decide(Identity identity, String url) throws Exception;
    }
}
