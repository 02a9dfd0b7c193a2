package dev.latchkey.query.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One term of what a person typed, such as {@code -intitle:"sick pay"}, or one bracket.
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

    /** A bar ends a plain word, but may be part of an operator's value. */
    private static final Pattern TERM = Pattern.compile(
            ("(?<minus>(?<![^\\s(])-(?!-))?(?:(?<sign>[(|])|"
                            + "(?:(?<operator>(?i:(?:all)?in(?:title|text|url)|site|filetype|ext|lang|inmeta|daterange|info|link)):)?"
                            + "(?<operand>(?<lead>[^\\sQ]*[=~](?=[Q]))?[Q](?<quoted>[^Q]*)[Q]?|(?<word>(?<=:)[^\\sQ]+|[^\\sQ|]+)))")
                    .replace("Q", QUOTES),
            Pattern.UNICODE_CHARACTER_CLASS);

    /** The terms of a query, in order. */
    public static List<TypedTerm> split(String typed) {
        List<TypedTerm> terms = new ArrayList<>();
        Matcher term = TERM.matcher(typed);
        while (term.find()) {
            boolean excluded = term.group("minus") != null;
            String operator = part(term, "operator").toLowerCase(Locale.ROOT);
            if (term.group("sign") != null) {
                terms.add(new TypedTerm(excluded, "", part(term, "sign"), false, term.start("sign"), term.end()));
            } else if (term.group("word") == null) {
                terms.add(new TypedTerm(
                        excluded,
                        operator,
                        part(term, "lead") + part(term, "quoted"),
                        true,
                        term.start("operand"),
                        term.end()));
            } else {
                new TypedTerm(excluded, operator, part(term, "word"), false, term.start("operand"), term.end())
                        .addWithBrackets(terms);
            }
        }
        return terms;
    }

    /** Whether it is the word {@code OR}, or a bar. */
    public boolean isOr() {
        return isSign("OR") || isSign("|");
    }

    /** Whether it asks for a word or phrase, with no operator and no minus. */
    public boolean isPlain() {
        return !excluded && operator.isEmpty();
    }

    /** Whether it is the word {@code AND}. */
    public boolean isAnd() {
        return isSign("AND");
    }

    /** Whether it opens a bracket, with or without a minus. */
    public boolean opens() {
        return operator.isEmpty() && !quoted && operand.equals("(");
    }

    public boolean closes() {
        return isSign(")");
    }

    private boolean isSign(String sign) {
        return isPlain() && !quoted && operand.equals(sign);
    }

    /** The brackets at a word's end are terms of their own, unless they close one within it, as in {@code size()}. */
    private void addWithBrackets(List<TypedTerm> terms) {
        long unopened = operand.chars()
                .map(sign -> sign == ')' ? 1 : sign == '(' ? -1 : 0)
                .sum();
        int length = operand.length();
        while (unopened-- > 0 && length > 0 && operand.charAt(length - 1) == ')') {
            length--;
        }
        if (length > 0) {
            terms.add(new TypedTerm(excluded, operator, operand.substring(0, length), false, start, start + length));
        }
        for (int bracket = start + length; bracket < end; bracket++) {
            terms.add(new TypedTerm(false, "", ")", false, bracket, bracket + 1));
        }
    }

    private static String part(Matcher term, String name) {
        return term.group(name) == null ? "" : term.group(name);
    }
}
