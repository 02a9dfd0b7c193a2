/** For your own tests: an appliance in memory, and contracts to inherit. */
@NullMarked
package dev.latchkey.testkit;

import org.jspecify.annotations.NullMarked;
