/** What the modules share about certificates. It is not API. */
@NullMarked
package dev.latchkey.net.internal;

import org.jspecify.annotations.NullMarked;
