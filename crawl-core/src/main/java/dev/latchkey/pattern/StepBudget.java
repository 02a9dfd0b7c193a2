package dev.latchkey.pattern;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A URL that can be looked at only so often, which is the one way to stop the JDK's backtracking engine. */
final class StepBudget implements CharSequence {
    static final int STEPS = 1_000_000;

    /**
     * Matches anywhere and costs a step: under transparent bounds a look-ahead asks for the text's length. Without it,
     * an expression could try empty alternatives for ever and never read a character.
     */
    static final String STEP = "(?=)";

    private final String text;
    private int remaining = STEPS;

    private StepBudget(String text) {
        this.text = text;
    }

    /** A search for the expression, which throws {@link Exhausted} when it has used up its steps. */
    static Predicate<String> search(String expression) {
        try {
            Pattern pattern = Pattern.compile(expression, Pattern.UNICODE_CASE);
            return url -> pattern.matcher(new StepBudget(url))
                    .useTransparentBounds(true)
                    .find();
        } catch (PatternSyntaxException e) {
            throw new Refusal("is not a regular expression: " + e.getDescription());
        }
    }

    @Override
    public int length() {
        spend();
        return text.length();
    }

    @Override
    public char charAt(int index) {
        spend();
        return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text;
    }

    private void spend() {
        if (--remaining < 0) {
            throw new Exhausted();
        }
    }

    static final class Exhausted extends RuntimeException {
        Exhausted() {
            super(null, null, false, false);
        }
    }
}
