package dev.latchkey.authz;

import dev.latchkey.access.Decision;

/**
 * A secure document that a rule is asked about.
 *
 * @param url its URL, in normal form
 * @param aclDecision what its ACL and that ACL's ancestors say of the searcher
 */
public record Candidate(String url, Decision aclDecision) {}
