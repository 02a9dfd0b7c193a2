/** Reads dates as people write them, for Latchkey's own modules. Not for users. */
@NullMarked
package dev.latchkey.document.spi;

import org.jspecify.annotations.NullMarked;
