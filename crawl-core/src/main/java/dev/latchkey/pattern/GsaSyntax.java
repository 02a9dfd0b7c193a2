package dev.latchkey.pattern;

import dev.latchkey.pattern.spi.ListText;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the sign and the prefix of one of the appliance's patterns. */
final class GsaSyntax {
    /** Takes near misses too, so that they are refused and not read as plain text that matches nothing. */
    private static final Pattern PREFIX =
            Pattern.compile("(?i)(contains?|regexp?(?:[ _-]?(?:ignore|no)?[ _-]?case)?|www\\?) *:");

    private static final Pattern OCTAL_CONTROL = Pattern.compile("\\\\(0[0-3][0-7])");
    private static final Pattern TYPOGRAPHIC_DASH = Pattern.compile("[\\u2010-\\u2015\\u2212]");

    private GsaSyntax() {}

    /** A pattern that stands alone. */
    static Condition parse(String text) {
        if (text.startsWith("-")) {
            throw new Refusal("is an exception, which only a PatternList can hold");
        }
        return parseLine(text);
    }

    /** A line of a list. For an exception, the condition under which it applies. */
    static Condition parseLine(String line) {
        if (TYPOGRAPHIC_DASH.matcher(line).lookingAt()) {
            throw new Refusal("starts with a dash that is not a minus sign", "-" + line.substring(1));
        }
        String sign = line.startsWith("-") || line.startsWith("+-") ? line.substring(0, 1) : "";
        try {
            return unsigned(ListText.strip(line.substring(sign.length())));
        } catch (Refusal refusal) {
            throw refusal.withSign(sign);
        }
    }

    private static Condition unsigned(String text) {
        Matcher prefix = PREFIX.matcher(text);
        if (!prefix.lookingAt()) {
            return PlainSyntax.parse(text);
        }
        String rest = text.substring(prefix.end());
        if (rest.isEmpty()) {
            throw new Refusal("has nothing after its prefix");
        }
        if (rest.startsWith(" ")) {
            throw new Refusal("has a space after its prefix (a real one is %20)", prefix.group() + rest.strip());
        }
        String name = prefix.group(1).toLowerCase(Locale.ROOT);
        return switch (name) {
            case "contains" -> contains(rest);
            case "regexp", "regexpcase" -> regexp(rest, LetterCase.MATCHED);
            case "regexpignorecase" -> regexp(rest, LetterCase.IGNORED);
            case "www?" -> throw new Refusal("uses www?:, which is not supported: give each host its own line");
            default -> throw new Refusal("has an unknown prefix", nearestPrefix(name) + rest);
        };
    }

    private static String nearestPrefix(String name) {
        if (name.startsWith("contain")) {
            return "contains:";
        }
        return name.contains("no") ? "regexpIgnoreCase:" : "regexp:";
    }

    private static Condition contains(String text) {
        Condition asTyped = Literal.inUrl(text, String::contains);
        // The appliance's own default list writes control characters in octal, as in contains:\001.
        String escaped = OCTAL_CONTROL
                .matcher(text)
                .replaceAll(octal -> "%%%02X".formatted(Integer.parseInt(octal.group(1), 8)));
        return escaped.equals(text) ? asTyped : asTyped.or(Literal.inUrl(escaped, String::contains));
    }

    /** The manual writes every escape with two backslashes. One works too. */
    private static Condition regexp(String expression, LetterCase letterCase) {
        return new RegexCondition(expression.replace("\\\\", "\\"), letterCase);
    }
}
