package dev.latchkey.crawl.internal;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How the crawler introduces itself.
 *
 * @param header the whole text, such as {@code gsa-crawler (Enterprise; admin@example.com)}
 * @param robotsName its first word in lower case, by which robots rules address the crawler
 */
public record UserAgent(String header, String robotsName) {
    private static final Pattern FORM = Pattern.compile("([A-Za-z][\\w.-]*)(?:[ /][ -~]*)?");

    public static UserAgent of(String header) {
        Matcher form = FORM.matcher(header.strip());
        if (!form.matches()) {
            throw new IllegalArgumentException("A user agent is one line of ASCII that starts with the crawler's name,"
                    + " such as \"acme-search (admin@example.com)\"");
        }
        return new UserAgent(form.group(), form.group(1).toLowerCase(Locale.ROOT));
    }
}
