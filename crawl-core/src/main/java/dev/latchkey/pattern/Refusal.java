package dev.latchkey.pattern;

import dev.latchkey.pattern.internal.Entries;
import org.jspecify.annotations.Nullable;

/** Why a parser rejects a pattern. The caller knows the whole line, and makes the message. */
final class Refusal extends RuntimeException {
    private final String problem;
    private final @Nullable String corrected;

    /** The problem is the end of a sentence that starts with the pattern. */
    Refusal(String problem) {
        this(problem, null);
    }

    Refusal(String problem, @Nullable String corrected) {
        super(problem);
        this.problem = problem;
        this.corrected = corrected;
    }

    /** The same refusal for a line that has a sign before the pattern, which the correction must keep. */
    Refusal withSign(String sign) {
        return corrected == null ? this : new Refusal(problem, sign + corrected);
    }

    String about(String text) {
        String advice = corrected == null ? "" : ": write " + Entries.quote(corrected);
        return "Pattern " + Entries.quote(text) + " " + problem + advice;
    }
}
