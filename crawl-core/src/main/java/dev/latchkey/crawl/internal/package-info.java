/** The crawler's settings, and the few small types that all its packages share. Not for users. */
@NullMarked
package dev.latchkey.crawl.internal;

import org.jspecify.annotations.NullMarked;
