package dev.latchkey.pattern;

import java.util.Optional;

/**
 * A list's answer for one URL.
 *
 * @param matches whether an ordinary line matches and no exception does
 * @param line the exception that vetoed a match, else the first ordinary line that matched; empty if none matched
 */
public record PatternMatch(boolean matches, Optional<PatternLine> line) {}
