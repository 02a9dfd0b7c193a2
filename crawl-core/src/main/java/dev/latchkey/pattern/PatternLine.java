package dev.latchkey.pattern;

/**
 * One pattern of a list.
 *
 * @param number counted from 1, blank lines and comments included
 * @param text the line without surrounding blanks; an exception keeps its minus sign
 */
public record PatternLine(int number, String text) {}
