/** The GSA's XML feeds. */
@NullMarked
package dev.latchkey.feed;

import org.jspecify.annotations.NullMarked;
