/** The {@code latchkey} command: a thin host on the public API. */
@NullMarked
package dev.latchkey.command;

import org.jspecify.annotations.NullMarked;
