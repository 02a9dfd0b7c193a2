/**
 * Renders pages in an installed Chromium. The browser has no network: each request of a page is paused over the DevTools protocol,
 * and answered by the crawler.
 */
@NullMarked
package dev.latchkey.chromium;

import org.jspecify.annotations.NullMarked;
