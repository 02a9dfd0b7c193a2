/** What links cannot reach: connectors, feeds, and the changes that they emit. */
@NullMarked
package dev.latchkey.source;

import org.jspecify.annotations.NullMarked;
