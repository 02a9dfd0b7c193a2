package dev.latchkey.query;

import dev.latchkey.query.internal.TypedTerm;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the GSA's query language, and brackets. OR binds tighter than the implied AND. */
final class QueryParser {
    private static final int MAX_WILDCARDS = 5;
    private static final int MAX_DEPTH = 10;
    private static final String ALL = "all";
    private static final Pattern LONE_ALL_IN = Pattern.compile("(?i)allin(title|text|url):");

    /**
     * One of the conditions that a query joins by AND.
     *
     * @param looseWord the word, if that is all it is: no quotation mark, operator or AND binds it
     */
    private record Condition(Query query, Optional<String> looseWord) {
        static Condition bound(Query query) {
            return new Condition(query, Optional.empty());
        }
    }

    private final List<TypedTerm> terms;
    private int next;
    private int wildcards;

    /** The operator that an {@code allin} form has set for the words after it. */
    private String implied = "";

    private QueryParser(String typed) {
        this.terms = TypedTerm.split(typed);
    }

    static Query parse(String typed) {
        return allOf(new QueryParser(typed)
                .readConditions(0).stream().map(Condition::query).toList());
    }

    static Query parseLoosely(String typed) {
        List<Query> required = new ArrayList<>();
        List<String> words = new ArrayList<>();
        for (Condition condition : new QueryParser(typed).readConditions(0)) {
            condition.looseWord().ifPresentOrElse(words::add, () -> required.add(condition.query()));
        }
        return words.isEmpty()
                ? allOf(required)
                : new Query.Loose(words, new Query.AllOf(required), Query.Loose.Required.USUAL, Map.of(), Map.of());
    }

    /** Exclusions alone find nothing. */
    private static Query allOf(List<Query> required) {
        if (required.stream().allMatch(Query.Not.class::isInstance)) {
            return Query.anyOf();
        }
        return required.size() == 1 ? required.get(0) : new Query.AllOf(required);
    }

    /** Reads to the end of the query, or of the bracket that is open. A bracket that closes none is ignored. */
    private List<Condition> readConditions(int depth) {
        List<Condition> conditions = new ArrayList<>();
        while (next < terms.size()) {
            TypedTerm term = terms.get(next++);
            if (term.closes() && depth > 0) {
                break;
            } else if (term.isPlain()
                    && !term.quoted()
                    && LONE_ALL_IN.matcher(term.operand()).matches()) {
                implied = term.operand()
                        .substring(ALL.length(), term.operand().length() - 1)
                        .toLowerCase(Locale.ROOT);
            } else if (term.excluded()) {
                joined(readOperand(term, depth)).ifPresent(query -> conditions.add(Condition.bound(Query.not(query))));
            } else if (!(term.isOr() || term.isAnd() || term.closes()) || terms.size() == 1) {
                // An AND, or an OR that joins nothing, is dropped unless it is all there is, as for Oregon.
                conditions.addAll(readAlternatives(term, depth));
            }
        }
        return conditions;
    }

    private List<Condition> readAlternatives(TypedTerm term, int depth) {
        boolean followsAnd = next > 1 && terms.get(next - 2).isAnd();
        List<Condition> first = readOperand(term, depth);
        if (!joinsAnother()) {
            boolean isBound =
                    followsAnd || (next < terms.size() && terms.get(next).isAnd());
            return isBound
                    ? first.stream().map(Condition::query).map(Condition::bound).toList()
                    : first;
        }
        List<Query> alternatives = new ArrayList<>(joined(first).stream().toList());
        while (joinsAnother()) {
            next += 2;
            joined(readOperand(terms.get(next - 1), depth)).ifPresent(alternatives::add);
        }
        return List.of(Condition.bound(new Query.AnyOf(alternatives)));
    }

    private boolean joinsAnother() {
        if (next + 1 >= terms.size() || !terms.get(next).isOr()) {
            return false;
        }
        TypedTerm other = terms.get(next + 1);
        return !other.isOr() && !other.excluded() && !other.closes();
    }

    /** One term, or all that stands in a bracket. */
    private List<Condition> readOperand(TypedTerm term, int depth) {
        if (term.opens()) {
            return depth < MAX_DEPTH ? readConditions(depth + 1) : List.of();
        }
        Query query = read(term);
        boolean isLoose = term.isPlain()
                && !term.quoted()
                && !term.operand().startsWith("+")
                && query.equals(Query.phrase(term.operand()));
        return List.of(isLoose ? new Condition(query, Optional.of(term.operand())) : Condition.bound(query));
    }

    private static Optional<Query> joined(List<Condition> conditions) {
        return conditions.isEmpty()
                ? Optional.empty()
                : Optional.of(allOf(conditions.stream().map(Condition::query).toList()));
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
