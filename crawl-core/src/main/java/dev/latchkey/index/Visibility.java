package dev.latchkey.index;

import dev.latchkey.access.AclEvaluator;
import java.util.Optional;

/**
 * The documents that one read may see: public ones, and those whose ACL the evaluator permits.
 *
 * @param evaluator decides ACLs for the searcher; empty for public documents alone
 */
public record Visibility(Optional<AclEvaluator> evaluator) {}
