/** What the parts of a web URL are for. */
@NullMarked
package dev.latchkey.url.internal;

import org.jspecify.annotations.NullMarked;
