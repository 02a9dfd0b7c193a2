/** The links that wait for a visit, and what bounds them. */
@NullMarked
package dev.latchkey.crawl.internal.frontier;

import org.jspecify.annotations.NullMarked;
