package dev.latchkey.pattern;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.function.Predicate;

/** A compiled regular expression. RE2/J runs it in linear time, unless it has back-references. */
final class Expression {
    private static final String SPECIAL = "\\^$.|?*+()[]{}";

    private final Predicate<String> search;
    private final boolean hasAlternatives;

    Expression(String text, LetterCase letterCase) {
        Translation translation = new Translation(text, letterCase);
        String flags = letterCase == LetterCase.IGNORED ? "(?is)" : "(?s)";
        // RE2/J checks every expression, so that both engines accept one dialect.
        Pattern linear = compile(flags + translation.linear());
        if (translation.highestReference() > linear.groupCount()) {
            throw new Refusal("refers to group " + translation.highestReference() + ", which it does not have");
        }
        this.hasAlternatives = translation.hasAlternatives();
        this.search = translation.highestReference() == 0
                ? url -> linear.matcher(url).find()
                : StepBudget.search(flags + translation.backtracking());
    }

    /** An expression that matches just this text. */
    static String literal(String text) {
        StringBuilder result = new StringBuilder();
        text.codePoints()
                .forEach(character -> result.append(SPECIAL.indexOf(character) < 0 ? "" : "\\")
                        .appendCodePoint(character));
        return result.toString();
    }

    boolean isFoundIn(String url) {
        return search.test(url);
    }

    /** Whether it has a {@code |} outside every group. */
    boolean hasAlternatives() {
        return hasAlternatives;
    }

    private static Pattern compile(String expression) {
        try {
            return Pattern.compile(expression);
        } catch (PatternSyntaxException e) {
            throw new Refusal("is not a regular expression: " + e.getDescription());
        } catch (StackOverflowError e) {
            throw new Refusal("is too complex to compile: split it into several patterns");
        }
    }
}
