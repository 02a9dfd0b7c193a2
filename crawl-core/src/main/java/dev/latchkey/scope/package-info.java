/**
 * Which URLs a crawl takes, and why.
 *
 * <p>A {@link dev.latchkey.scope.CrawlScope} joins the start URLs, the follow list, the do-not-crawl list, its default
 * and SharePoint's crawl rules. It answers for any URL without fetching it, so it is also the pattern tester.
 */
@NullMarked
package dev.latchkey.scope;

import org.jspecify.annotations.NullMarked;
