package dev.latchkey.serve.internal.gsa;

import dev.latchkey.query.Query;
import dev.latchkey.serve.internal.web.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads {@code site}, {@code lr}, {@code requiredfields} or {@code partialfields}. From the tightest: brackets, {@code -}, {@code .}, {@code |}. */
final class FilterExpression {
    private static final int DEEPEST = 20;

    private final String name;
    private final String text;
    private final Function<String, Query> operand;
    private int next;

    private FilterExpression(String name, String text, Function<String, Query> operand) {
        this.name = name;
        this.text = text;
        this.operand = operand;
    }

    static Query parse(String name, String text, Function<String, Query> operand) {
        FilterExpression expression = new FilterExpression(name, text, operand);
        Query query = expression.anyOf(0);
        if (expression.next < text.length()) {
            throw expression.expected("a . or a |");
        }
        return query;
    }

    private Query anyOf(int depth) {
        return new Query.AnyOf(joinedBy('|', () -> new Query.AllOf(joinedBy('.', () -> term(depth)))));
    }

    private List<Query> joinedBy(char operator, Supplier<Query> part) {
        List<Query> parts = new ArrayList<>();
        do {
            parts.add(part.get());
        } while (skip(operator));
        return parts;
    }

    private Query term(int depth) {
        if (depth > DEEPEST) {
            throw Refusal.badRequest(name + " is nested deeper than " + DEEPEST);
        }
        if (skip('-')) {
            return Query.not(term(depth + 1));
        }
        if (skip('(')) {
            Query inner = anyOf(depth + 1);
            if (!skip(')')) {
                throw expected("a closing bracket");
            }
            return inner;
        }
        int start = next;
        while (next < text.length() && ".|()".indexOf(text.charAt(next)) < 0) {
            next++;
        }
        if (next == start) {
            throw expected("a name");
        }
        return operand.apply(text.substring(start, next));
    }

    private boolean skip(char symbol) {
        boolean found = next < text.length() && text.charAt(next) == symbol;
        next += found ? 1 : 0;
        return found;
    }

    private Refusal expected(String what) {
        return Refusal.badRequest(name + " needs " + what + " at character " + (next + 1));
    }
}
