package dev.latchkey.query;

import java.util.List;

/** A condition on documents. {@link #parse} reads what a person typed; the other factories build the same in code. */
public sealed interface Query {
    /** Reads a query. Any text is valid: what is not an operator is a word. */
    static Query parse(String typed) {
        return QueryParser.parse(typed);
    }

    /** A word, or words that follow each other, anywhere in a document. Operators in the text mean nothing. */
    static Query phrase(String text) {
        return new Phrase(text);
    }

    /** Documents that match every query. With none, all documents. */
    static Query allOf(Query... queries) {
        return new AllOf(List.of(queries));
    }

    /** Documents that match at least one query. With none, no document. */
    static Query anyOf(Query... queries) {
        return new AnyOf(List.of(queries));
    }

    /** Documents that do not match. */
    static Query not(Query query) {
        return new Not(query);
    }

    /** See {@link #phrase}. One that holds no word, such as {@code &}, is left out of the query around it. */
    record Phrase(String text) implements Query {}

    /** See {@link #allOf}. */
    record AllOf(List<Query> queries) implements Query {
        /** Copies the list. */
        public AllOf {
            queries = List.copyOf(queries);
        }
    }

    /** See {@link #anyOf}. */
    record AnyOf(List<Query> queries) implements Query {
        /** Copies the list. */
        public AnyOf {
            queries = List.copyOf(queries);
        }
    }

    /** See {@link #not}. */
    record Not(Query query) implements Query {}
}
