package dev.latchkey.index;

/**
 * A place in a text at which part of a query occurs.
 *
 * @param start the index of its first character
 * @param end the index after its last character
 * @param term a small number from zero, which is equal for occurrences of the same word or phrase
 */
public record Occurrence(int start, int end, int term) {}
