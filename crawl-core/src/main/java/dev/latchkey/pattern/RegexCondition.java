package dev.latchkey.pattern;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks for a regular expression in a URL: first as both are written, then as both are read. */
final class RegexCondition implements Condition {
    /** Letters, digits and literal dots, colons and slashes, each with no repeat after it. */
    private static final Pattern LEADING_TEXT = Pattern.compile("\\^?((?:(?:[\\w/:=&-]|\\\\[.?])(?![*+?{]))++)");

    /** An expression such as {@code ^[^%]*$} is about escapes, and every readable URL would pass it. */
    private static final Pattern FORBIDS_ESCAPES = Pattern.compile("\\[\\^[^]]*%");

    private final Expression typed;
    private final Expression readable;
    private final boolean typedOnly;
    private final Respelling respelling;

    /** Text that every match holds. Looking for it first spares most URLs the far slower engine. */
    private final String required;

    RegexCondition(String expression, LetterCase letterCase) {
        String readableText = Escapes.readableExpression(expression);
        this.typed = new Expression(expression, letterCase);
        this.typedOnly = FORBIDS_ESCAPES.matcher(expression).find();
        this.readable = typedOnly || readableText.equals(expression) ? typed : new Expression(readableText, letterCase);
        this.respelling = new Respelling(readableText);
        this.required = typed.hasAlternatives() || respelling.addsText() ? "" : leadingText(expression);
    }

    @Override
    public boolean holdsFor(SplitUrl url) {
        return url.mentions(required) && (typed.isFoundIn(url.text()) || (!typedOnly && holdsWhenRead(url)));
    }

    @Override
    public List<String> keywords() {
        return List.of(required);
    }

    private boolean holdsWhenRead(SplitUrl url) {
        for (String spelling : respelling.of(url)) {
            boolean tried = readable.equals(typed) && spelling.equals(url.text());
            if (!tried && readable.isFoundIn(spelling)) {
                return true;
            }
        }
        return false;
    }

    private static String leadingText(String expression) {
        Matcher leading = LEADING_TEXT.matcher(expression);
        return leading.lookingAt() ? leading.group(1).replace("\\", "").toLowerCase(Locale.ROOT) : "";
    }
}
