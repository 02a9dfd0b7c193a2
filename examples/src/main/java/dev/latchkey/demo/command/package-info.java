/** The subcommand {@code latchkey demo}. */
@NullMarked
package dev.latchkey.demo.command;

import org.jspecify.annotations.NullMarked;
