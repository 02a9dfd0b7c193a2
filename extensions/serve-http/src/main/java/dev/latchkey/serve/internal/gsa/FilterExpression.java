package dev.latchkey.serve.internal.gsa;

import dev.latchkey.query.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Reads {@code site}, {@code lr}, {@code requiredfields} or {@code partialfields}. From the tightest: brackets, {@code -},
 * {@code .}, {@code |}. Clients join their filters blindly, so an empty operand or bracket is passed over.
 */
final class FilterExpression {
    private static final int DEEPEST = 20;

    /** The text has no one meaning. The message is for the searcher. */
    static final class UnreadableException extends Exception {
        private UnreadableException(String message) {
            super(message);
        }
    }

    private interface Part {
        Optional<Query> read() throws UnreadableException;
    }

    private final String name;
    private final String text;
    private final Function<String, Query> operand;
    private int next;

    private FilterExpression(String name, String text, Function<String, Query> operand) {
        this.name = name;
        this.text = text;
        this.operand = operand;
    }

    /** Empty if it names nothing. */
    static Optional<Query> parse(String name, String text, Function<String, Query> operand) throws UnreadableException {
        FilterExpression expression = new FilterExpression(name, text, operand);
        Optional<Query> query = expression.anyOf(0);
        if (expression.next < text.length()) {
            throw expression.expected("a . or a |");
        }
        return query;
    }

    private Optional<Query> anyOf(int depth) throws UnreadableException {
        return joinedBy('|', () -> joinedBy('.', () -> term(depth)).map(Query.AllOf::new))
                .map(Query.AnyOf::new);
    }

    private Optional<List<Query>> joinedBy(char operator, Part part) throws UnreadableException {
        List<Query> parts = new ArrayList<>();
        do {
            part.read().ifPresent(parts::add);
        } while (skip(operator));
        return parts.isEmpty() ? Optional.empty() : Optional.of(parts);
    }

    private Optional<Query> term(int depth) throws UnreadableException {
        if (depth > DEEPEST) {
            throw new UnreadableException(name + " is nested deeper than " + DEEPEST);
        }
        if (skip('-')) {
            return term(depth + 1).map(Query::not);
        }
        if (skip('(')) {
            Optional<Query> inner = anyOf(depth + 1);
            if (!skip(')')) {
                throw expected("a closing bracket");
            }
            return inner;
        }
        int start = next;
        while (next < text.length() && ".|()".indexOf(text.charAt(next)) < 0) {
            next++;
        }
        return Optional.of(text.substring(start, next).strip())
                .filter(found -> !found.isEmpty())
                .map(operand);
    }

    private boolean skip(char symbol) {
        boolean found = next < text.length() && text.charAt(next) == symbol;
        next += found ? 1 : 0;
        return found;
    }

    private UnreadableException expected(String what) {
        return new UnreadableException(name + " needs " + what + " at character " + (next + 1));
    }
}
