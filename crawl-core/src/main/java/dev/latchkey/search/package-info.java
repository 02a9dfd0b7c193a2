/** Searching as somebody: the request, and the results that this person may see. */
@NullMarked
package dev.latchkey.search;

import org.jspecify.annotations.NullMarked;
