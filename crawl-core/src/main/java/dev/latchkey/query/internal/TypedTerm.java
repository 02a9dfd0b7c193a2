package dev.latchkey.query.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One term of what a person typed, such as {@code -intitle:"sick pay"}.
 *
 * @param excluded whether a minus stands before it
 * @param operator the operator's name in lower case; empty for a plain word or phrase
 * @param operand what follows the operator, without quotation marks
 * @param quoted whether it had quotation marks
 * @param start the index at which its operand starts
 * @param end the index after it
 */
public record TypedTerm(boolean excluded, String operator, String operand, boolean quoted, int start, int end) {
    /** Phones and word processors curl the quotation marks that people type. */
    private static final String QUOTES = "\"“”„«»＂";

    private static final Pattern TERM = Pattern.compile(
            ("(?<minus>(?<!\\S)-(?!-))?"
                            + "(?:(?<operator>(?i:(?:all)?in(?:title|text|url)|site|filetype|ext|lang|inmeta|daterange|info)):)?"
                            + "(?<operand>(?<lead>[^\\sQ]*[=~](?=[Q]))?[Q](?<quoted>[^Q]*)[Q]?|(?<word>[^\\sQ]+))")
                    .replace("Q", QUOTES),
            Pattern.UNICODE_CHARACTER_CLASS);

    /** The terms of a query, in order. */
    public static List<TypedTerm> split(String typed) {
        List<TypedTerm> terms = new ArrayList<>();
        Matcher term = TERM.matcher(typed);
        while (term.find()) {
            boolean quoted = term.group("word") == null;
            terms.add(new TypedTerm(
                    term.group("minus") != null,
                    part(term, "operator").toLowerCase(Locale.ROOT),
                    quoted ? part(term, "lead") + part(term, "quoted") : part(term, "word"),
                    quoted,
                    term.start("operand"),
                    term.end()));
        }
        return terms;
    }

    /** Whether it is the word {@code OR}. */
    public boolean isOr() {
        return isPlain() && !quoted && operand.equals("OR");
    }

    /** Whether it asks for a word or phrase, with no operator and no minus. */
    public boolean isPlain() {
        return !excluded && operator.isEmpty();
    }

    /** Whether it is the word {@code AND}. */
    public boolean isAnd() {
        return isPlain() && !quoted && operand.equals("AND");
    }

    private static String part(Matcher term, String name) {
        return term.group(name) == null ? "" : term.group(name);
    }
}
