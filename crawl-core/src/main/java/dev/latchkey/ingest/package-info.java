/** The one step through which every source's documents enter an index. */
@NullMarked
package dev.latchkey.ingest;

import org.jspecify.annotations.NullMarked;
