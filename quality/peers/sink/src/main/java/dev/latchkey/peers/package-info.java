/** What the drivers share. */
@NullMarked
package dev.latchkey.peers;

import org.jspecify.annotations.NullMarked;
