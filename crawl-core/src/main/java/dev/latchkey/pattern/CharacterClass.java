package dev.latchkey.pattern;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites a bracket expression so that RE2/J and the JDK read it alike. */
final class CharacterClass {
    /** A POSIX class, an escape, or a character that only the JDK finds special. */
    private static final Pattern MEMBER = Pattern.compile("\\[:([a-z]+):]|\\\\.|([\\[\\]&])");

    private static final Pattern BARE_POSIX_CLASS = Pattern.compile("\\[:[a-z]{4,}:]");

    private CharacterClass() {}

    static String translate(String brackets) {
        if (BARE_POSIX_CLASS.matcher(brackets).matches()) {
            throw new Refusal("needs two pairs of brackets around a POSIX class, as in [" + brackets + "]");
        }
        String members = brackets.substring(1, brackets.length() - 1);
        return "[" + MEMBER.matcher(members).replaceAll(member -> Matcher.quoteReplacement(translate(member))) + "]";
    }

    private static String translate(MatchResult member) {
        if (member.group(1) != null) {
            return ranges(member.group(1));
        }
        return member.group(2) == null ? member.group() : "\\" + member.group();
    }

    private static String ranges(String name) {
        return switch (name) {
            case "alnum" -> "0-9A-Za-z";
            case "alpha" -> "A-Za-z";
            case "ascii" -> "\\x00-\\x7F";
            case "blank" -> "\\t ";
            case "cntrl" -> "\\x00-\\x1F\\x7F";
            case "digit" -> "0-9";
            case "graph" -> "!-~";
            case "lower" -> "a-z";
            case "print" -> " -~";
            case "punct" -> "!-/:-@\\[-`{-~";
            case "space" -> "\\t-\\r ";
            case "upper" -> "A-Z";
            case "word" -> "0-9A-Za-z_";
            case "xdigit" -> "0-9A-Fa-f";
            default -> throw new Refusal("has the unknown POSIX class [:" + name + ":]");
        };
    }
}
