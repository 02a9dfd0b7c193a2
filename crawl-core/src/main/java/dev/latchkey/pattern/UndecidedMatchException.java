package dev.latchkey.pattern;

import dev.latchkey.pattern.internal.Entries;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression ran out of steps on one URL.
 *
 * <p>Neither answer would be safe: "no" opens a do-not-crawl list, and "yes" a follow list. So the caller, who knows
 * what the pattern guards, takes the cautious course. A crawl scope leaves the URL out.
 */
public final class UndecidedMatchException extends RuntimeException {
    private final transient @Nullable PatternLine line;

    UndecidedMatchException(String pattern, @Nullable PatternLine line) {
        super("Pattern %s needs more than the limit of %d steps, or too deep a stack, for this URL"
                .formatted(Entries.quote(pattern), StepBudget.STEPS));
        this.line = line;
    }

    /** The pattern's line, if it is in a list. */
    public Optional<PatternLine> line() {
        return Optional.ofNullable(line);
    }
}
