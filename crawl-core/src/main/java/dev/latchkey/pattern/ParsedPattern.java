package dev.latchkey.pattern;

import dev.latchkey.pattern.internal.Entries;
import dev.latchkey.pattern.spi.ListText;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A condition and the text it was parsed from. */
final class ParsedPattern implements UrlPattern {
    private static final int LONGEST = 10_000;

    private final String text;
    private final Condition condition;

    private ParsedPattern(String text, Condition condition) {
        this.text = text;
        this.condition = condition;
    }

    static ParsedPattern of(String typed, Function<String, Condition> syntax) {
        String text = ListText.strip(typed);
        try {
            checkIsOnePattern(text);
            return new ParsedPattern(text, syntax.apply(text));
        } catch (Refusal refusal) {
            throw new InvalidPatternException(refusal.about(text));
        }
    }

    private static void checkIsOnePattern(String text) {
        if (text.length() > LONGEST) {
            throw new Refusal("is longer than the limit of " + LONGEST + " characters");
        }
        if (!ListText.isEntry(text)) {
            throw new Refusal("is empty or a comment, which only a list can hold");
        }
        Optional<String> slip = Entries.slip(text);
        if (slip.isPresent()) {
            throw new Refusal(slip.get());
        }
    }

    @Override
    public boolean matches(String url) {
        return matches(new SplitUrl(url), null);
    }

    @Override
    public ParsedPattern atLabelBoundary() {
        return new ParsedPattern(text, condition.atLabelBoundary());
    }

    List<String> keywords() {
        return condition.keywords();
    }

    boolean matches(SplitUrl url, @Nullable PatternLine line) {
        try {
            return condition.holdsFor(url);
        } catch (StepBudget.Exhausted | StackOverflowError e) {
            throw new UndecidedMatchException(text, line);
        }
    }

    @Override
    public String toString() {
        return text;
    }
}
