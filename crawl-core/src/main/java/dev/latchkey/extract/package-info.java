/** Turns the bytes of a page or file into its title, text, metadata, date and links. */
@NullMarked
package dev.latchkey.extract;

import org.jspecify.annotations.NullMarked;
