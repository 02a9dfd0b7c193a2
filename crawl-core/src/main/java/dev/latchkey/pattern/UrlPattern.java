package dev.latchkey.pattern;

/**
 * A test of a URL. The factories parse the appliance's syntax and SharePoint's; a lambda works too.
 *
 * <p>Many threads call a pattern at once. A parsed pattern is immutable, and its {@code toString()} is its text. Every
 * factory throws {@link InvalidPatternException} for text that is not a pattern.
 */
@FunctionalInterface
public interface UrlPattern {
    /**
     * Whether the pattern covers the URL.
     *
     * @throws UndecidedMatchException if a regular expression with back-references needs too many steps for this URL
     */
    boolean matches(String url);

    /**
     * This pattern as anything that grants must read it: {@code example.com/} then covers {@code hr.example.com}, but no
     * longer {@code myexample.com}. Patterns that name no host in this way stay as they are.
     */
    default UrlPattern atLabelBoundary() {
        return this;
    }

    /** One pattern of the Google Search Appliance, such as {@code example.com/help/} or {@code .pdf$}. */
    static UrlPattern gsa(String pattern) {
        return ParsedPattern.of(pattern, GsaSyntax::parse);
    }

    /** A SharePoint path in which {@code *} is any text. It must cover the whole URL, and ignores case. */
    static UrlPattern sharePointWildcard(String path) {
        return ParsedPattern.of(path, text -> SharePointSyntax.wildcard(text, LetterCase.IGNORED));
    }

    /** Like {@link #sharePointWildcard}, but case counts after the host. */
    static UrlPattern sharePointWildcardMatchCase(String path) {
        return ParsedPattern.of(path, text -> SharePointSyntax.wildcard(text, LetterCase.MATCHED));
    }

    /**
     * A SharePoint regular expression, in which a backslash separates folders and {@code [?]} is a question mark. It
     * must cover the whole URL, and ignores case.
     */
    static UrlPattern sharePointRegex(String path) {
        return ParsedPattern.of(path, text -> SharePointSyntax.regex(text, LetterCase.IGNORED));
    }

    /** Like {@link #sharePointRegex}, but case counts after the host. */
    static UrlPattern sharePointRegexMatchCase(String path) {
        return ParsedPattern.of(path, text -> SharePointSyntax.regex(text, LetterCase.MATCHED));
    }
}
