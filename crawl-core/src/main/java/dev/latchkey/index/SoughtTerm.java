package dev.latchkey.index;

/**
 * A word or phrase that a query looks for. Its place in the query's list is the {@link Occurrence#term()} of its occurrences.
 *
 * @param word the place in that list of the word that was typed: its own, unless it is a synonym
 * @param weight about 1, and the higher, the rarer it is among the reader's documents
 * @param exact whether nothing that is merely near in meaning can stand in for it: it was quoted, or is an identifier
 */
public record SoughtTerm(int word, double weight, boolean exact) {}
