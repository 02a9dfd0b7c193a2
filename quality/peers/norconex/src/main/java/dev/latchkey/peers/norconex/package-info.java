/** The benchmark's driver of the Norconex HTTP Collector. */
@NullMarked
package dev.latchkey.peers.norconex;

import org.jspecify.annotations.NullMarked;
