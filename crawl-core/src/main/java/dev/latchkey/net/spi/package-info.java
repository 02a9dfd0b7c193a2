/** What the modules share about certificates. It is not API. */
@NullMarked
package dev.latchkey.net.spi;

import org.jspecify.annotations.NullMarked;
