/** Servers and other processes that benchmarks and tests start on loopback. */
@NullMarked
package dev.latchkey.rig;

import org.jspecify.annotations.NullMarked;
