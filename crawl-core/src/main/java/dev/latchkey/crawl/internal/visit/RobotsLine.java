package dev.latchkey.crawl.internal.visit;

import crawlercommons.robots.SimpleRobotRules;
import dev.latchkey.url.Url;
import java.util.Comparator;
import java.util.List;

/**
 * An {@code Allow} or {@code Disallow} line, matched as RFC 9309 says. The parser's own matching lets a line that ends in
 * {@code index.html} bar the folder too, or with a wildcard the whole site, and misses an ending that occurs earlier as well.
 *
 * @param pieces what lies between the wildcards, with an empty last piece if the end is open
 */
record RobotsLine(boolean allows, String pattern, List<String> pieces) {
    /** The longest line decides, and of two that are as long, the one that allows. */
    static final Comparator<RobotsLine> PRECEDENCE = Comparator.<RobotsLine>comparingInt(line -> line.pattern.length())
            .thenComparing(RobotsLine::allows)
            .reversed();

    static RobotsLine of(SimpleRobotRules.RobotRule rule) {
        String pattern = rule.getPrefix();
        String whole = pattern.endsWith("$") ? pattern.substring(0, pattern.length() - 1) : pattern + '*';
        return new RobotsLine(
                rule.isAllow(), pattern, List.of(whole.replace("$", "%24").split("\\*", -1)));
    }

    /** A URL's path and query, escaped as the lines are. */
    static String pathOf(Url url) {
        String path = url.toString().substring(url.origin().length());
        return SimpleRobotRules.escapePath(path, null).replace("*", "%2A").replace("$", "%24");
    }

    boolean matches(String path) {
        String first = pieces.get(0);
        if (!path.startsWith(first)) {
            return false;
        }
        if (pieces.size() == 1) {
            return path.length() == first.length();
        }
        int position = first.length();
        for (String piece : pieces.subList(1, pieces.size() - 1)) {
            int found = path.indexOf(piece, position);
            if (found < 0) {
                return false;
            }
            position = found + piece.length();
        }
        String last = pieces.get(pieces.size() - 1);
        return path.endsWith(last) && path.length() - last.length() >= position;
    }
}
