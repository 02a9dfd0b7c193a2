/** Small complete programs. The docs quote the lines between their {@code // begin} and {@code // end} comments. */
@NullMarked
package dev.latchkey.recipes;

import org.jspecify.annotations.NullMarked;
