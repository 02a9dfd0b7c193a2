package dev.latchkey.query;

import dev.latchkey.query.internal.TypedTerm;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads the GSA's query language. OR binds tighter than the implied AND, and brackets do not group. */
final class QueryParser {
    private static final int MAX_WILDCARDS = 5;
    private static final String ALL = "all";
    private static final Pattern LONE_ALL_IN = Pattern.compile("(?i)allin(title|text|url):");

    private final List<TypedTerm> terms;
    private int next;
    private int wildcards;

    /** The operator that an {@code allin} form has set for the words after it. */
    private String implied = "";

    private QueryParser(List<TypedTerm> terms) {
        this.terms = terms;
    }

    static Query parse(String typed) {
        return new QueryParser(TypedTerm.split(typed)).readAll();
    }

    private Query readAll() {
        List<Query> required = new ArrayList<>();
        while (next < terms.size()) {
            TypedTerm term = terms.get(next++);
            if (term.isPlain()
                    && !term.quoted()
                    && LONE_ALL_IN.matcher(term.operand()).matches()) {
                implied = term.operand()
                        .substring(ALL.length(), term.operand().length() - 1)
                        .toLowerCase(Locale.ROOT);
            } else if (term.excluded()) {
                required.add(Query.not(read(term)));
            } else if (!(term.isOr() || term.isAnd()) || terms.size() == 1) {
                // An AND, or an OR that joins nothing, is dropped unless it is all there is: someone may look for
                // Oregon.
                required.add(readAlternatives(term));
            }
        }
        if (required.stream().allMatch(Query.Not.class::isInstance)) {
            return Query.anyOf();
        }
        return required.size() == 1 ? required.get(0) : new Query.AllOf(required);
    }

    private Query readAlternatives(TypedTerm first) {
        List<Query> alternatives = new ArrayList<>(List.of(read(first)));
        while (next + 1 < terms.size()
                && terms.get(next).isOr()
                && !terms.get(next + 1).isOr()
                && !terms.get(next + 1).excluded()) {
            alternatives.add(read(terms.get(next + 1)));
            next += 2;
        }
        return alternatives.size() == 1 ? alternatives.get(0) : new Query.AnyOf(alternatives);
    }

    private Query read(TypedTerm term) {
        if (term.operator().startsWith(ALL)) {
            implied = term.operator().substring(ALL.length());
        }
        String operator = term.operator().isEmpty() || term.operator().startsWith(ALL) ? implied : term.operator();
        Query query = Operators.read(operator, term.operand())
                .orElseGet(() -> Query.phrase(operator.isEmpty() ? term.operand() : operator + ' ' + term.operand()));
        return term.quoted() ? query : withWildcard(query);
    }

    /** Each wildcard reads a part of the index's dictionary, so a query has only a few. Any other star is punctuation. */
    private Query withWildcard(Query query) {
        if (query instanceof Query.Phrase word
                && word.text().endsWith("*")
                && Query.Prefix.isLongEnough(word.text())
                && ++wildcards <= MAX_WILDCARDS) {
            return new Query.Prefix(
                    word.place(), word.text().substring(0, word.text().length() - 1));
        }
        return query;
    }
}
