/** The bounds on what Latchkey reads, keeps and answers. */
@NullMarked
package dev.latchkey.limits;

import org.jspecify.annotations.NullMarked;
