/** How Latchkey's modules read the lists that people type. It is not for users, and may change in any release. */
@NullMarked
package dev.latchkey.pattern.spi;

import org.jspecify.annotations.NullMarked;
