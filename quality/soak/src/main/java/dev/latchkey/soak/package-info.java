/** Kills crawls at random points, and checks that nothing is lost. */
@NullMarked
package dev.latchkey.soak;

import org.jspecify.annotations.NullMarked;
