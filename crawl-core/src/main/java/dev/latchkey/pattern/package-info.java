/**
 * The URL pattern language of the Google Search Appliance, and the paths of SharePoint's crawl rules.
 *
 * <p>A {@link dev.latchkey.pattern.UrlPattern} is one test of a URL. A {@link dev.latchkey.pattern.PatternList} is a
 * list of them, one a line, with comments and exceptions. Patterns are written as people read URLs: the case of a
 * scheme or host, a default port and the choice between a character and its escape make no difference.
 */
@NullMarked
package dev.latchkey.pattern;

import org.jspecify.annotations.NullMarked;
