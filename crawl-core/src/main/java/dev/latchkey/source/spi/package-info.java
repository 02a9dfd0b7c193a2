/** What the connectors of this project share with the core. It is not API. */
@NullMarked
package dev.latchkey.source.spi;

import org.jspecify.annotations.NullMarked;
