/** HTTP clients that log in. Latchkey's own modules share them; they are not for users. */
@NullMarked
package dev.latchkey.http.spi;

import org.jspecify.annotations.NullMarked;
