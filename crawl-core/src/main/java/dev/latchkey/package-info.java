/** Start here: {@link dev.latchkey.Appliance} wires a crawler, an index and secure search together. */
@NullMarked
package dev.latchkey;

import org.jspecify.annotations.NullMarked;
