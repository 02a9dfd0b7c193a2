/** Rigs that run inside a test's own JVM, and need nothing installed. */
@NullMarked
package dev.latchkey.testing;

import org.jspecify.annotations.NullMarked;
