package dev.latchkey.query;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the GSA's query language. OR binds tighter than the implied AND, and brackets do not group. */
final class QueryParser {
    /** Phones and word processors curl the quotation marks that people type. */
    private static final String QUOTES = "\"“”„«»＂";

    private static final Pattern TERM = Pattern.compile(
            "(?<minus>(?<!\\S)-(?!-))?(?:[Q](?<quoted>[^Q]*)[Q]?|(?<word>[^\\sQ]+))".replace("Q", QUOTES),
            Pattern.UNICODE_CHARACTER_CLASS);

    private record Term(Query query, boolean excluded, boolean isOr) {}

    private QueryParser() {}

    static Query parse(String typed) {
        List<Term> terms = terms(typed);
        List<Query> required = new ArrayList<>();
        int index = 0;
        while (index < terms.size()) {
            Term first = terms.get(index++);
            List<Query> alternatives = new ArrayList<>(List.of(first.query()));
            while (!first.excluded() && joinsAlternative(terms, index)) {
                alternatives.add(terms.get(index + 1).query());
                index += 2;
            }
            Query choice = alternatives.size() == 1 ? first.query() : new Query.AnyOf(alternatives);
            // An OR that joins nothing is dropped, unless it is all there is: someone may look for Oregon.
            if (!first.isOr() || terms.size() == 1) {
                required.add(first.excluded() ? Query.not(choice) : choice);
            }
        }
        if (required.stream().allMatch(Query.Not.class::isInstance)) {
            return Query.anyOf();
        }
        return required.size() == 1 ? required.get(0) : new Query.AllOf(required);
    }

    private static boolean joinsAlternative(List<Term> terms, int index) {
        return index + 1 < terms.size()
                && terms.get(index).isOr()
                && !terms.get(index - 1).isOr()
                && !terms.get(index + 1).isOr()
                && !terms.get(index + 1).excluded();
    }

    private static List<Term> terms(String typed) {
        List<Term> terms = new ArrayList<>();
        Matcher term = TERM.matcher(typed);
        while (term.find()) {
            boolean excluded = term.group("minus") != null;
            String word = term.group("word");
            Query phrase = Query.phrase(word == null ? term.group("quoted") : word);
            terms.add(new Term(phrase, excluded, !excluded && "OR".equals(word)));
        }
        return terms;
    }
}
