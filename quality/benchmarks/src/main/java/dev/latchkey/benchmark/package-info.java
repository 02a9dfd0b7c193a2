/** Measures speed as ratios within one run. {@code examples/benchmark} starts it. */
@NullMarked
package dev.latchkey.benchmark;

import org.jspecify.annotations.NullMarked;
