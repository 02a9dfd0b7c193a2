/** How the crawler reads one URL. Implement {@link dev.latchkey.fetch.Fetcher} to crawl another scheme. */
@NullMarked
package dev.latchkey.fetch;

import org.jspecify.annotations.NullMarked;
