/** Identifying the searcher. The implementations are in {@code crawl-auth}. */
@NullMarked
package dev.latchkey.authn;

import org.jspecify.annotations.NullMarked;
