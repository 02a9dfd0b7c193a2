/** An appliance with every kind of source as the first release stored it, and the tests that it opens whole. */
@NullMarked
package dev.latchkey.upgrade;

import org.jspecify.annotations.NullMarked;
