package dev.latchkey.scope;

import dev.latchkey.pattern.PatternLine;
import dev.latchkey.scope.ScopeDecision.Cause;
import java.util.Optional;

/**
 * What one part of a scope says of a URL.
 *
 * @param reason the end of a sentence that starts with the URL
 */
record Finding(boolean matches, String reason, Optional<PatternLine> line) {
    ScopeDecision decide(Cause cause) {
        return new ScopeDecision(cause, reason, line);
    }
}
